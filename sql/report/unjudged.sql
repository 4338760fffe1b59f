-- A row is the itemset of a chosen rule that has no verdict yet.
SELECT * FROM {{ stored.itemsets }} WHERE key IN (SELECT xor(antecedent_key, consequent_key) FROM {{ chosen }} WHERE verdict IS NULL)
