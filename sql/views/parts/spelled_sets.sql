-- A row is a set, with its items spelled out.
SELECT
    sets.*,
    list_select(names.all_items, ids) AS items,
    '{' || list_aggregate({% if labelled %}list_select(names.labels, ids){% else %}items{% endif %}, 'string_agg', ', ') || '}' AS label
FROM {{ rows }} AS sets, (
    SELECT list(item ORDER BY id ASC) AS all_items{% if labelled %}, list(label ORDER BY id ASC) AS labels{% endif %} FROM _toolkit_items
) AS names
