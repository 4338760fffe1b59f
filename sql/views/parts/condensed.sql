-- A row is an itemset, and says whether it is closed and whether it is maximal.
WITH supersets AS (
    SELECT xor(sets.key, items.key) AS key, max(sets.count) AS best
    FROM (SELECT key, count, unnest(ids) AS id FROM {{ itemsets }} WHERE len(ids) > 1) AS sets
    JOIN {{ dictionary }} AS items USING (id)
    GROUP BY 1
)
SELECT
    segment_id AS segment_id,
    ids AS ids,
    sets.key AS key,
    count AS count,
    best IS DISTINCT FROM count AS closed,
    best IS NULL AS maximal
FROM {{ itemsets }} AS sets
LEFT JOIN supersets ON supersets.key = sets.key
