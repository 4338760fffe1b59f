-- The row, if any, is a text that stands for one of the values, and the different text that the value becomes.
SELECT text, {{ spelled }}
FROM (SELECT DISTINCT trim(text) AS text FROM ({{ texts }}) AS source(text))
JOIN (SELECT DISTINCT value FROM ({{ values }}) AS source(value)) ON value = TRY_CAST(text AS {{ kind }})
WHERE text COLLATE "binary" <> {{ spelled }}
LIMIT 1
