-- The one row counts the source rows that repeat an item of their basket.
SELECT (SELECT coalesce(sum(lines), 0) FROM {{ dictionary }}) - (SELECT coalesce(sum(count), 0) FROM {{ counts }})
