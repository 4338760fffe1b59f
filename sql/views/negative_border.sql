{% set max_size %}(SELECT coalesce(max(max_size), 2147483647) FROM _toolkit_run){% endset %}
{% set items %}FROM _toolkit_items{% endset %}
{% set targeted = false %}
-- A row is a set that is not frequent, while every immediate subset is.
-- A sparse catalogue has millions of such pairs. Their size is a constant, so that a filter on it skips them.
{# A listing may limit them to those that start with some items, or that hold them on `either_side`. #}
WITH items AS (
    SELECT id, segment_id, key IN (SELECT key FROM _toolkit_itemsets WHERE len(ids) = 1) AS frequent
    FROM _toolkit_items
),
frequent AS (
    SELECT id, segment_id, row_number() OVER (PARTITION BY segment_id ORDER BY id DESC) - 1 AS later
    FROM items
    WHERE frequent AND {{ max_size }} > 1
),
pairs AS (
    SELECT a.segment_id AS segment_id, least(a.id, b.id) AS first, greatest(a.id, b.id) AS second
    FROM ({% if starting is defined %}{{ starting }}{% else %}SELECT * FROM frequent{% endif %}) AS a
    JOIN frequent AS b ON b.segment_id = a.segment_id AND b.id {% if either_side is true %}<>{% else %}>{% endif %} a.id
)
SELECT border.*, segment
FROM (
    SELECT segment_id, [id] AS ids, 1 AS size FROM items WHERE NOT frequent
    UNION ALL
    SELECT segment_id, [first, second] AS ids, 2 AS size
    FROM pairs
    ANTI JOIN (SELECT ids[1] AS first, ids[2] AS second FROM _toolkit_itemsets WHERE len(ids) = 2) AS found
        USING (first, second)
    UNION ALL
    SELECT items.segment_id AS segment_id, larger.ids AS ids, CAST(len(larger.ids) AS INTEGER) AS size
    FROM ({% include "miners/larger_border.sql" %}) AS larger
    JOIN items ON items.id = larger.ids[1]
) AS border
JOIN _toolkit_run USING (segment_id)
