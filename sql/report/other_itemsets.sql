-- A row is an itemset that is not among the leading ones.
SELECT ids FROM {{ stored.itemsets }} ANTI JOIN {{ leading }} USING (key)
