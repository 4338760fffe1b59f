-- A row is a rule, with its items spelled out.
SELECT
    rules.*,
    list_select(names.all_items, antecedent_ids) AS antecedent,
    list_select(names.all_items, consequent_ids) AS consequent,
    concat(
        '{', list_aggregate(list_select(names.labels, antecedent_ids), 'string_agg', ', '), '} => {',
        list_aggregate(list_select(names.labels, consequent_ids), 'string_agg', ', '), '}'
    ) AS label
FROM {{ rows }} AS rules, {% include "views/parts/names.sql" %} AS names
