-- A row is what is left of an itemset without its targets: an antecedent whose count the rules need.
SELECT DISTINCT ids
FROM (
    SELECT list_where(ids, list_select(names.is_other, ids)) AS ids
    FROM {{ itemsets }}, (SELECT list(NOT target ORDER BY id ASC) AS is_other FROM {{ dictionary }}) AS names
)
WHERE len(ids) > 0
