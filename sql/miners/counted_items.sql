-- A row is an item of a segment, with its number of baskets.
SELECT id, segment_id, item, key, CAST(count AS BIGINT) AS count, target
FROM {{ dictionary }}
JOIN {{ counts }} USING (id)
