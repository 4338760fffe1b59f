{% from "macros/keys.sql" import item_key %}
-- A row is an item of a segment. Ids rise with the items, so a sorted list of ids is a sorted list of items.
-- The same item has another id in each segment: one run then mines all segments, and no itemset spans two.
SELECT
    id,
    segment_id,
    item,
    {{ item_key() }} AS key,
    {% if targets %}CAST(item AS VARCHAR) COLLATE "binary" IN ({{ targets }}){% else %}false{% endif %} AS target,
    lines
FROM (
    SELECT *, CAST(row_number() OVER (ORDER BY segment_id ASC, item ASC) AS INTEGER) AS id
    FROM (
        SELECT {% if segmented %}segment_id{% else %}0 AS segment_id{% endif %}, item, count(*) AS lines
        FROM {{ keyed }}
        GROUP BY {% if segmented %}segment_id, {% endif %}item
    )
    WHERE item IS NOT NULL{% if excluded %} AND CAST(item AS VARCHAR) COLLATE "binary" NOT IN ({{ excluded }}){% endif %}

)
