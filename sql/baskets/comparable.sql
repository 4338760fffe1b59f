SELECT
{% for column, other_type, is_text in columns %}
    {% if other_type %}CAST({{ column }} AS {{ other_type }}){% else %}{{ column }}{% endif %}
    {%- if is_text %} COLLATE "binary"{% endif %} AS {{ column }},
{% endfor %}
FROM {{ rows }}
