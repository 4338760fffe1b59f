{% for column, kind in wider %}
ALTER TABLE {{ table }} ALTER {{ column }} TYPE {{ kind }};
{% endfor %}
INSERT INTO {{ table }} ({{ names | commas }}) SELECT {{ values | commas }} FROM {{ new }}
