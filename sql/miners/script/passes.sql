BY NAME
SELECT 'level ' || len(ids) AS step, len(ids) AS size, count(*) AS frequent, len(ids) AS position FROM {{ itemsets }} GROUP BY len(ids)
