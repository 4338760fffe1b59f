-- A row is a frequent set. A basket holds a candidate if its bit is set in both parents' words.
WITH counts AS (
    SELECT
        candidates.id,
        sum({{ range(width) | each("CAST(bit_count(a.word_{0} & b.word_{0}) AS INTEGER)") | joined("\n            + ") }}) AS count
    FROM {{ candidates }} AS candidates
    JOIN {{ words }} AS a ON a.id = candidates.left_id
    JOIN {{ words }} AS b ON b.id = candidates.right_id AND b.block = a.block
    GROUP BY candidates.id
)
SELECT candidates.*, CAST(counts.count AS BIGINT) AS count
FROM {{ candidates }} AS candidates
JOIN counts USING (id)
WHERE counts.count >= {{ min_count }}
