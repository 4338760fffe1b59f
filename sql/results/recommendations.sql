-- A row is a next item for a basket, with what is behind it.
SELECT
{% if segmented %}
    run.segment,
{% endif %}
{% for value, column in keys %}
    {{ value }} AS {{ column }},
{% endfor %}
    CAST(rank AS INTEGER) AS rank,
    consequent[1] AS item,
    confidence,
    lift,
    together AS count,
    antecedent,
    label,
    suggestions.reason
FROM {{ suggestions }} AS suggestions
JOIN {{ stored.run }} AS run USING (segment_id)
{% if numbers %}
JOIN {{ numbers }} USING (basket)
{% endif %}
ORDER BY run.segment_id ASC, {% for value, _ in keys %}{{ value }} ASC, {% endfor %}rank ASC
