-- A row is one of the most frequent itemsets of two or more items, or an item's own most frequent, or a single item.
SELECT segment_id, ids, key, count
FROM {{ stored.itemsets }}
WHERE len(ids) = 1 OR key IN (
    (SELECT key FROM {{ stored.itemsets }} WHERE len(ids) > 1 ORDER BY count DESC, key ASC LIMIT {{ most }})
    UNION ALL
    -- One number holds the count, and below it the key's top bits, which break ties.
    SELECT arg_max(key, (CAST(count AS HUGEINT) << 62) + (key >> 64))
    FROM (SELECT key, count, unnest(ids) AS id FROM {{ stored.itemsets }} WHERE len(ids) > 1)
    GROUP BY id
)
