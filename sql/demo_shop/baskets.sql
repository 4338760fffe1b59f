-- A row is an item that was sold.
SELECT
    CAST(fields[1] AS INTEGER) AS tid,
    unnest(string_split(fields[4], ',')) AS item,
    fields[2] AS store,
    CAST(fields[3] AS DATE) AS day
FROM (SELECT string_split(unnest(string_split({{ rows }}, ';')), '|') AS fields)
