{% set dictionary = stored.items %}
-- A row is a leading itemset, or a part of one that holds no target.
SELECT ids, key, count FROM {{ itemsets }}
UNION ALL
SELECT ids, key, count FROM {{ stored.antecedents }} SEMI JOIN ({% include "miners/without_targets.sql" %}) AS parts USING (ids)
