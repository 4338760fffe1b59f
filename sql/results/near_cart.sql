-- A row is an itemset with just one item that is not in the cart. No other can give it a rule.
SELECT sets.*
FROM {{ stored.itemsets }} AS sets,
    (SELECT list(CAST(id NOT IN (SELECT id FROM {{ cart }}) AS INTEGER) ORDER BY id ASC) AS lacked FROM {{ stored.items }})
WHERE list_sum(list_select(lacked, ids)) = 1
