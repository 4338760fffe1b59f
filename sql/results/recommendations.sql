-- A row is a next item for a basket, with the rule behind it.
SELECT
{% if segmented %}
    (SELECT segment FROM {{ stored.run }} AS run WHERE run.segment_id = rules.segment_id) AS segment,
{% endif %}
{% for value, column in keys %}
    {{ value }} AS {{ column }},
{% endfor %}
    CAST(rank AS INTEGER) AS rank,
    consequent[1] AS item,
    confidence,
    lift,
    count,
    antecedent,
    label
FROM {{ suggestions }}
JOIN {{ rules }} AS rules USING (rule)
{% if numbers %}
JOIN {{ numbers }} USING (basket)
{% endif %}
ORDER BY {% if segmented %}rules.segment_id ASC, {% endif %}{% for value, _ in keys %}{{ value }} ASC, {% endfor %}rank ASC
