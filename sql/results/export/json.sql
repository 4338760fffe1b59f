{% from "results/export/number.sql" import number %}
{# A select list of one JSON object. #}
'{'
{% for column, key, kind in columns %}
|| {% if not loop.first %}',' || {% endif %}CAST(to_json({{ key }}) AS VARCHAR) || ':' || coalesce(
{% if kind in ("double", "float") %}
    {{ number(column) }},
{% else %}
    CAST(to_json({{ column }}) AS VARCHAR),
{% endif %}
    'null'
)
{% endfor %}
|| '}'
