{# One number for the set that is `left_id` and then the item `last`. A join on it cannot be split up or reordered. #}
{% macro extension(left_id, last) -%}
CAST({{ left_id }} AS BIGINT) * 4294967296 + {{ last }}
{%- endmacro %}
