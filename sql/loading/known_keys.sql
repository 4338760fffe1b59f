-- The one row counts the new baskets whose key the table has already.
SELECT count(DISTINCT tid)
FROM {{ new }}
WHERE CAST({{ tid }} AS {{ key }}) IN (SELECT tid FROM {{ table }})
