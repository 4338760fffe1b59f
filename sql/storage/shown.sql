{# A view's columns. Each has an alias, which DuckDB 1.4 needs; the alias of the rows marks a view as ours. #}
SELECT {{ columns | each("{0} AS {0}") | commas }}
FROM {{ rows }} AS _toolkit_owns_this_view
{% if order %}
ORDER BY {{ order }}
{% endif %}
