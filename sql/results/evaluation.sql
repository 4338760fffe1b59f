-- A row is a stored rule, with how it did on the mined baskets and on the others.
SELECT
{% if segmented %}
    segment,
{% endif %}
    antecedent,
    consequent,
    label,
    rules.count AS count_before,
    together.count AS count_after,
    fired.count AS fired,
    confidence AS confidence_before,
    CAST(together.count AS DOUBLE) / nullif(fired.count, 0) AS confidence_after,
    lift AS lift_before,
    CAST(together.count AS DOUBLE) * {{ sizes }}[rules.segment_id + 1]
        / nullif(CAST(fired.count AS DOUBLE) * usual.count, 0) AS lift_after
FROM {{ rules }} AS rules
JOIN {{ counts }} AS fired ON fired.key = antecedent_key
JOIN {{ counts }} AS usual ON usual.key = consequent_key
JOIN {{ counts }} AS together ON together.key = xor(antecedent_key, consequent_key)
ORDER BY rules.position ASC
