-- The one row counts the pairs that the frequent items could form.
SELECT coalesce(sum(later) FILTER (leads), 0)
FROM (SELECT leads, row_number() OVER (PARTITION BY segment_id ORDER BY rank DESC) - 1 AS later FROM {{ items }})
