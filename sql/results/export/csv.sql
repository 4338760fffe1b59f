{% from "results/export/number.sql" import number %}
{# A select list. Text that a spreadsheet would run is marked as text. Lists become JSON arrays, in which an escape
   does that without changing the value. #}
{% for (column, _, kind), heading in columns %}
{% if kind in ("list", "array", "struct", "map") %}
regexp_replace(CAST(to_json({{ column }}) AS VARCHAR), ';(' || {{ signs }} || ')', '\\u003b\1', 'g')
{%- elif kind in ("varchar", "enum", "blob", "union", "variant") %}
regexp_replace(CAST({{ column }} AS VARCHAR), {{ formula }}, '\1''\2', 'g')
{%- elif kind in ("double", "float") %}
{{ number(column) }}
{%- else %}
{{ column }}
{%- endif %} AS {{ heading }},
{% endfor %}
