-- A row is one item of one basket, as the source has it. An empty list is one row with no item.
{% set chosen %}
SELECT
{% if segment %}
    {{ segment }} AS segment,
{% endif %}
{% for tid, key in tids %}
    {{ tid }} AS {{ key }},
{% else %}
    row_number() OVER () AS tid_1,
{% endfor %}
{% for column, called in more %}
    {{ column }} AS {{ called }},
{% endfor %}
    {{ item }} AS item
FROM {{ origin }}
{% if where %}
WHERE {{ where }}
{% endif %}
{% endset %}
{% if listed %}
SELECT * REPLACE (unnest(CASE WHEN len(item) > 0 THEN item[1:] ELSE [NULL] END) AS item)
FROM ({{ chosen }})
{% else %}
{{ chosen }}
{% endif %}
