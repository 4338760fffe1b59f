-- A row is one of a segment's most frequent itemsets, with the number that there were to choose from.
-- Single items come last: they have a chart of their own.
WITH firsts AS (
    SELECT
        segment_id,
        count(*) AS among,
        unnest(min_by((ids, count), (len(ids) = 1, -count, ids), {{ most }})) AS itemset
    FROM {{ stored.itemsets }}
    WHERE segment_id IN ({{ segments }})
    GROUP BY segment_id
)
SELECT segment_id, among, itemset[1], itemset[2]
FROM firsts
ORDER BY len(itemset[1]) = 1 ASC, itemset[2] DESC, itemset[1] ASC
