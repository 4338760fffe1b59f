{% set of_parents %}
a.segment_id, a.id AS left_id, a.count AS left_count, b.last, b.last_id, b.last_key, xor(a.key, b.last_key) AS key,
        -- The item ids, with the new one in its sorted place.
        least(a.item_1, b.last_id) AS item_1,
{% for i in range(2, k) %}
        greatest(a.item_{{ i - 1 }}, least(a.item_{{ i }}, b.last_id)) AS item_{{ i }},
{% endfor %}
        greatest(a.item_{{ k - 1 }}, b.last_id) AS item_{{ k }}
{%- endset %}
-- A row is a frequent set of {{ k }}. Its last item is `perfect` if it is in every basket that has the others.
SELECT CAST(row_number() OVER () AS INTEGER) AS id, count = left_count AS perfect, *
FROM (
    SELECT
        sets.count, false AS implied, a.bits & b.bits AS bits,
        {{ checked | each("sets.without_{}, ") | joined("") }}b.id AS without_{{ k - 1 }},
        {{ of_parents }}
    FROM {{ frequent }} AS sets
    JOIN (FROM {{ level }} WHERE NOT perfect) AS a ON a.id = sets.left_id
    JOIN (FROM {{ level }} WHERE NOT perfect) AS b ON b.id = sets.right_id
    UNION ALL BY NAME
    -- Adding a perfect item changes no count, so these sets need neither pruning nor counting.
    SELECT
        a.count, true AS implied,
        {{ of_parents }}
    FROM {{ level }} AS a
    JOIN (FROM {{ level }} WHERE perfect) AS b ON b.left_id = a.left_id
    WHERE b.last > a.last OR NOT a.perfect
)
