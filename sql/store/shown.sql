{# A view's columns. Each has an alias, which DuckDB 1.4 needs; the alias of the rows marks a view as ours. #}
SELECT
{% for column in columns %}
    {{ column }} AS {{ column }}{% if not loop.last %},{% endif %}

{% endfor %}
FROM {{ rows }} AS _toolkit_owns_this_view
{% if order %}
ORDER BY {{ order }}
{% endif %}
