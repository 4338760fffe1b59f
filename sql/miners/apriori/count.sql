-- A row is a candidate that is frequent. A basket holds it if its bit is set in both parents.
WITH parents AS NOT MATERIALIZED (
    SELECT id, segment_id, bits FROM {{ level }} WHERE NOT perfect
),
counted AS MATERIALIZED (
    SELECT candidates.*, a.segment_id, bit_count(a.bits & b.bits) AS count
    FROM {{ candidates }} AS candidates
    JOIN parents AS a ON a.id = left_id
    JOIN parents AS b ON b.id = right_id
)
FROM counted WHERE count >= {{ min_count }}
