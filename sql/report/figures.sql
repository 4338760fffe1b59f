{# The columns that the report takes from the views. `attributes` are those of the run. #}

{% macro sides() -%}
segment_id, antecedent_ids, consequent_ids, count, {{ sql("" if "category" in attributes else "CAST(NULL AS BOOLEAN) AS ") }}same_category
{%- endmacro %}

{% macro judgement() -%}
expected_count, evidence, customers, {{ sql("" if "value" in attributes else "CAST(NULL AS DOUBLE) AS ") }}extra_value
{%- endmacro %}

{# Five digits are enough to show, and take far less room than all. JSON has no infinity. #}
{% macro rounded(value) -%}
CASE WHEN isfinite({{ value }}) THEN round({{ value }}, CAST(greatest(4 - floor(log10(greatest(abs({{ value }}), 1e-30))), 0) AS INTEGER)) END
{%- endmacro %}
