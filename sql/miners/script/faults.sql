{# A query that has a row if the script must not publish. #}
{% if fault == "no baskets" %}
FROM {{ table }} WHERE source_rows = null_tids + null_items
{% elif fault == "no target" %}
SELECT count(*) FROM {{ table }} HAVING count(*) FILTER (target) = 0
{% elif fault == "more levels" %}
SELECT left_id FROM {{ table }} GROUP BY left_id HAVING count(*) > 1
{% else %}
SELECT count(*) FROM {{ table }} HAVING count(*) > {{ most }}
{% endif %}
