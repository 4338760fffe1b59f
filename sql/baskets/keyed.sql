-- A row is a source row that belongs to a basket, with the number of its segment.
SELECT {% if segments %}segments.segment_id{% else %}0{% endif %} AS segment_id, {{ keys | commas }}, item
{%- if more is defined %}, {{ more | commas }}{% endif %}

FROM {{ rows }} AS source
{% if segments %}
JOIN {{ segments }} AS segments ON segments.segment IS NOT DISTINCT FROM source.segment
{% endif %}
WHERE {{ keys | each("{} IS NOT NULL") | all_of }}
