-- A row is the label of one of the items that share the wanted name.
SELECT DISTINCT label FROM {{ items }} WHERE label COLLATE "binary" = {{ wanted }} || ' (' || CAST(item AS VARCHAR) || ')' ORDER BY label ASC
