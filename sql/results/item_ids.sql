-- A row is the id of one of the items, in one of the segments.
SELECT id FROM {{ stored.items }} WHERE CAST(item AS VARCHAR) COLLATE "binary" IN ({{ items | commas }})
