-- A row is a set whose count a rule may need.
SELECT ids, key, count FROM _toolkit_itemsets UNION ALL SELECT ids, key, count FROM _toolkit_antecedents
