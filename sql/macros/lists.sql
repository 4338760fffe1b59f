{# The list that the calling block names, without the element at `position`.
   Stored SQL uses no lambdas, which would break EXPORT DATABASE in a 1.x file. #}
{% macro without() -%}
list_concat(list_slice({{ caller() }}, 1, position - 1), list_slice({{ caller() }}, position + 1, len({{ caller() }})))
{%- endmacro %}
