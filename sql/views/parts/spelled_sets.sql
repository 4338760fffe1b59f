-- A row is a set, with its items spelled out.
SELECT
    sets.*,
    list_select(names.all_items, ids) AS items,
    '{' || list_aggregate(items, 'string_agg', ', ') || '}' AS label
FROM {{ rows }} AS sets, (SELECT list(item ORDER BY id ASC) AS all_items FROM _toolkit_items) AS names
