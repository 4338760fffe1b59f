-- A row is a product.
SELECT fields[1] AS item, upper(item[1]) || item[2:] AS name, fields[2] AS category, CAST(fields[3] AS DECIMAL(6, 2)) AS price
FROM (SELECT string_split(unnest(string_split({{ rows }}, ';')), '|') AS fields)
