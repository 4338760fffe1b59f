-- A row is an item of a basket that has at least two. One of each basket's is hidden, which may be a new one.
SELECT basket, segment_id, id, row_number() OVER (PARTITION BY basket ORDER BY hash(basket, item, {{ seed }}) ASC) = 1 AS hidden
FROM ({{ contents }})
WHERE item IS NOT NULL AND NOT list_has_any({{ excluded }}, [CAST(item AS VARCHAR), {{ plain }}])
QUALIFY count(*) OVER (PARTITION BY basket) > 1
