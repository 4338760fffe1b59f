-- A row is a count in a segment, with the number of itemsets that have it.
SELECT {% if overall %}0{% else %}segment_id{% endif %} AS part, count, count(*)
FROM {{ itemsets }}
{% if not overall %}
WHERE len(ids) > 1
{% endif %}
GROUP BY part, count
