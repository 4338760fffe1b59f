-- A row is an item of a segment, with the number of source rows that the executors found for it.
SELECT id, segment_id, item, key, target, weights.lines
FROM {{ dictionary }}
JOIN {{ weights }} AS weights USING (id)
