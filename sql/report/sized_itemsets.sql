-- A row is an itemset of `smallest` to `largest` items.
SELECT * FROM {{ stored.itemsets }} WHERE len(ids) BETWEEN {{ smallest }} AND {{ largest }}
