-- A row is a basket that holds all the items.
{% set keys = tids | commas %}
{% set conditions %}
{{ tids | each("{} IS NOT NULL") | all_of -}}
{% if by %} AND {{ by }} IS NOT DISTINCT FROM {{ segment }}{% endif %}
{% if where %} AND {{ where }}{% endif %}
{% endset %}
SELECT {{ keys }}, list(DISTINCT {{ item }}) AS basket_items
{% if listed %}
FROM (
    SELECT {{ keys }}, unnest([{{ item }}], recursive := true) AS {{ item }}
    FROM {% if numbered %}(SELECT *, row_number() OVER () AS tid FROM {{ origin }}){% else %}{{ origin }}{% endif %}

    WHERE {{ conditions }}
)
{% else %}
FROM {{ origin }}
WHERE {{ conditions }}
{% endif %}
GROUP BY {{ keys }}
HAVING count(DISTINCT {{ item }}) FILTER ({{ item }} IN ({{ items }})) = {{ size }};
