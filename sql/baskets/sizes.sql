-- A row is a segment, with its number of baskets.
SELECT segment_id, count(*) FROM {{ numbers }} GROUP BY segment_id
