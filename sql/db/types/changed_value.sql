-- The row, if any, is a value that does not come back the same from the other type.
SELECT CAST(value AS VARCHAR)
FROM ({{ values }}) AS source(value)
WHERE TRY_CAST(TRY_CAST(value AS {{ target }}) AS {{ kind }}) IS DISTINCT FROM value
LIMIT 1
