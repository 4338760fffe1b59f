-- A row is a set, with its items spelled out.
SELECT
    sets.*,
    list_select(names.all_items, ids) AS items,
    concat('{', list_aggregate(list_select(names.labels, ids), 'string_agg', ', '), '}') AS label
FROM {{ rows }} AS sets, {% include "views/parts/names.sql" %} AS names
