-- A row is an itemset that the leading rules need: the most frequent small ones, and their single items.
-- Ties go to the smaller set, so that each one's subsets are here too.
WITH larger AS MATERIALIZED (
    SELECT segment_id, ids, key, count, customers
    FROM {{ stored.itemsets }}
    WHERE len(ids) BETWEEN 2 AND {{ size }}
    ORDER BY count DESC, len(ids) ASC, ids ASC
    LIMIT {{ most }}
)
FROM larger
UNION ALL
SELECT segment_id, ids, key, count, customers
FROM {{ stored.itemsets }}
WHERE len(ids) = 1 AND ids[1] IN (SELECT unnest(ids) FROM larger)
