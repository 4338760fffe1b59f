-- A row is a source row that belongs to a basket, with the number of its segment.
SELECT
    {% if segments %}segments.segment_id{% else %}0{% endif %} AS segment_id,
{% for key in keys %}
    source.{{ key }},
{% endfor %}
    source.item
FROM {{ rows }} AS source
{% if segments %}
JOIN {{ segments }} AS segments ON segments.segment IS NOT DISTINCT FROM source.segment
{% endif %}
WHERE {% for key in keys %}source.{{ key }} IS NOT NULL{% if not loop.last %} AND {% endif %}{% endfor %}
