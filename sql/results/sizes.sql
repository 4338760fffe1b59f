-- A row is an itemset size, with the number of itemsets that have it.
SELECT len(ids) AS size, count(*) FROM {{ stored.itemsets }} GROUP BY size ORDER BY size ASC
