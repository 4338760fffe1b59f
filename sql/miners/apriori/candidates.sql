-- A row is a candidate of {{ k }} items.
WITH joined AS (
    -- Join: two frequent sets that differ only in their last item.
    SELECT
{% for i in range(1, k) %}
        a.item_{{ i }},
{% endfor %}
        b.item_{{ k - 1 }} AS item_{{ k }},
        a.segment_id,
        a.id AS left_id,
        b.id AS right_id,
        a.count AS left_count
    FROM {{ level }} AS a
    JOIN {{ level }} AS b ON b.left_id = a.left_id AND b.item_{{ k - 1 }} > a.item_{{ k - 1 }}
)
-- Prune: every other subset of {{ k - 1 }} items must be frequent too.
SELECT CAST(row_number() OVER () AS INTEGER) AS id, joined.*
FROM joined
{% for left_out in checked %}
SEMI JOIN {{ level }} AS without_{{ left_out }}
    ON {{ zip(range(1, k), range(1, k + 1) | reject("eq", left_out)) | each("without_%d.item_{} = joined.item_{}" % left_out) | all_of }}
{% endfor %}
