-- A row is an itemset in item ids, with its segment and measures.
SELECT sets.*, segment, CAST(len(ids) AS INTEGER) AS size, CAST(count AS DOUBLE) / baskets AS support
FROM {{ itemsets }} AS sets
JOIN _toolkit_run USING (segment_id)
