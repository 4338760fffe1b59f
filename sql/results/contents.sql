-- A row is an item of a basket, once. Id 0 stands for those that were not mined.
SELECT DISTINCT basket, {% if segmented %}segment_id{% else %}0 AS segment_id{% endif %}, id{% if items is true %}, item{% endif %}

FROM {{ lines.table }}{% if segmented %} JOIN {{ lines.numbers }} USING (basket){% endif %}
