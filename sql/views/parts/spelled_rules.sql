-- A row is a rule, with its items spelled out.
SELECT
    rules.*,
    list_select(names.items, antecedent_ids) AS antecedent,
    list_select(names.items, consequent_ids) AS consequent,
    concat(
        '{', list_aggregate({% if labelled %}list_select(names.labels, antecedent_ids){% else %}antecedent{% endif %}, 'string_agg', ', '), '} => {',
        list_aggregate({% if labelled %}list_select(names.labels, consequent_ids){% else %}consequent{% endif %}, 'string_agg', ', '), '}'
    ) AS label
FROM {{ rows }} AS rules, (
    SELECT list(item ORDER BY id ASC) AS items{% if labelled %}, list(label ORDER BY id ASC) AS labels{% endif %} FROM _toolkit_items
) AS names
