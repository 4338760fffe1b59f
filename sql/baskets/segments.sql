-- A row is a segment. NULL is one too.
SELECT CAST(row_number() OVER (ORDER BY segment ASC NULLS LAST) - 1 AS INTEGER) AS segment_id, segment
FROM (SELECT DISTINCT segment FROM {{ rows }} WHERE {{ keys | each("{} IS NOT NULL") | all_of }})
