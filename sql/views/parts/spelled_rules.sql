-- A row is a rule, with its items spelled out.
SELECT
    rules.*,
    list_select(names.items, antecedent_ids) AS antecedent,
    list_select(names.items, consequent_ids) AS consequent,
    '{' || list_aggregate(antecedent, 'string_agg', ', ') || '} => {'
        || list_aggregate(consequent, 'string_agg', ', ') || '}' AS label
FROM {{ rows }} AS rules, (SELECT list(item ORDER BY id ASC) AS items FROM _toolkit_items) AS names
