{# A floating-point column as text. JSON has no word for infinity, and DuckDB takes "inf" in a CSV file for
   a date, but 1e999 is a number that every reader rounds to infinity. #}
{% macro number(column) -%}
CASE
    WHEN isfinite({{ column }}) THEN CAST({{ column }} AS VARCHAR)
    WHEN isinf({{ column }}) THEN CASE WHEN {{ column }} > 0 THEN '1e999' ELSE '-1e999' END
END
{%- endmacro %}
