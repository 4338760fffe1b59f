-- A row is an item that was sold.
SELECT
    CAST(sale[1] AS INTEGER) AS tid,
    unnest(string_split(sale[4], ',')) AS item,
    sale[2] AS store,
    CAST(sale[3] AS DATE) AS day
FROM (SELECT string_split(unnest(string_split({{ sales }}, ';')), '|') AS sale)
