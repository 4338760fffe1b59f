-- A row is a basket, with who bought it and when.
SELECT CAST(fields[1] AS INTEGER) AS tid, CAST(fields[2] AS INTEGER) AS customer, fields[3] AS season
FROM (SELECT string_split(unnest(string_split({{ rows }}, ';')), '|') AS fields)
