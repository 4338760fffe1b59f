{% for table, query in tables %}
CREATE TABLE {{ table }} AS
{{ query }};

COMMENT ON TABLE {{ table }} IS 'Synthetic, made by toolkit demo.';
{% endfor %}
