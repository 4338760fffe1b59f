-- A row is a name that an item goes by, with the item's own text. An id comes before another item's label.
WITH spelled AS (
    SELECT CAST(item AS VARCHAR) COLLATE "binary" AS own, {{ plain }} COLLATE "binary" AS plain, label COLLATE "binary" AS label
    FROM (SELECT DISTINCT item, {% if not labelled %}CAST(NULL AS VARCHAR) AS {% endif %}label FROM {{ items }})
)
SELECT name, arg_min(own, place)
FROM (SELECT own, unnest([own, plain, label]) AS name, unnest([1, 2, 3]) AS place FROM spelled)
WHERE name IN (SELECT unnest({{ names }}))
GROUP BY name
