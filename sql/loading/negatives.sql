-- The one row counts the negative values of each column.
SELECT {{ columns | each("count(*) FILTER ({} < 0)") | commas }} FROM {{ table }}
