-- A row is an entry of the executors' tally, in its order, with its item id (0 for none) and its segment.
SELECT id, {% if segmented %}segment_id{% else %}0{% endif %} AS segment_id
FROM {{ lines }}
{% if numbers %}
JOIN {{ numbers }} USING (basket)
{% endif %}
ORDER BY {% if numbers %}tid_1{% else %}basket{% endif %} ASC
