-- Leaves a database with nothing but the views.
BEGIN;
CREATE SCHEMA IF NOT EXISTS {{ schema }};
{% for table, columns in tables %}
CREATE TABLE {{ schema }}.{{ table }} ({{ columns | each("{} {}") | commas }});
{% endfor %}
{{ views }}
{% for table, _ in tables %}
DROP TABLE {{ schema }}.{{ table }};
{% endfor %}
COMMIT;
