CREATE OR REPLACE VIEW {{ schema }}.{{ view }} AS
{{ query }};
COMMENT ON VIEW {{ schema }}.{{ view }} IS {{ comment }};
{% for column, meaning in columns %}
COMMENT ON COLUMN {{ schema }}.{{ view }}.{{ column }} IS {{ meaning }};
{% endfor %}
