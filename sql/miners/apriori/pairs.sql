-- A row is a frequent pair. Its subsets are single items, which go by their ranks.
SELECT
    CAST(row_number() OVER () AS INTEGER) AS id,
    first AS left_id,
    last AS without_1,
    a.segment_id,
    pairs.count,
    a.count AS left_count,
    pairs.count = a.count AS perfect,
    false AS implied,
    last,
    b.id AS last_id,
    b.key AS last_key,
    xor(a.key, b.key) AS key,
    least(a.id, b.id) AS item_1,
    greatest(a.id, b.id) AS item_2
FROM {{ pair_counts }} AS pairs
JOIN {{ items }} AS a ON a.rank = first
JOIN (SELECT rank, id, key FROM {{ items }}) AS b ON b.rank = last
WHERE pairs.count >= {{ min_count }}
