-- A row is a basket, with a number from 0 up.
SELECT CAST(row_number() OVER ({% if ordered %}ORDER BY {{ keys | each("{} ASC") | commas }}{% endif %}) - 1 AS INTEGER) AS basket, *
FROM (SELECT DISTINCT {{ keys | commas }} FROM {{ keyed }})
