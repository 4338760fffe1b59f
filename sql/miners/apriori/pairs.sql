-- A row is a frequent pair.
SELECT
    CAST(row_number() OVER () AS INTEGER) AS id,
    item_1,
    pairs.item_2,
    segment_id,
    item_1 AS left_id,
    items.count AS left_count,
    pairs.count
FROM {{ pair_counts }} AS pairs
JOIN {{ items }} AS items USING (item_1)
WHERE pairs.count >= {{ min_count }}
