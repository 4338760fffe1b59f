{# Whether a row of the items may be in a consequent: it is a target, if the run has any, and is not among `kept`. #}
{% macro movable() -%}
{{ sql("target" if run.targeted else "true") }}{% if kept is defined %} AND id NOT IN ({{ kept }}){% endif %}
{%- endmacro %}

{# Whether it is one of `moved`, of which a consequent needs one. #}
{% macro sought() -%}
{% if moved is defined %}id IN ({{ moved }}){% else %}true{% endif %}
{%- endmacro %}

{# The most items in a consequent. #}
{% macro largest() -%}
{% if one_item is true %}1{% else %}(SELECT coalesce(max(max_consequent), 2147483647) FROM _toolkit_run){% endif %}
{%- endmacro %}
