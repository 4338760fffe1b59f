-- A row is a name that an item goes by, with the item's own text.
WITH spelled AS (
    SELECT CAST(item AS VARCHAR) COLLATE "binary" AS own, {{ plain }} COLLATE "binary" AS plain
    FROM (SELECT DISTINCT item FROM {{ items }})
)
SELECT name, own
FROM (SELECT own, unnest([own, plain]) AS name FROM spelled)
WHERE name IN (SELECT unnest({{ names }}))
