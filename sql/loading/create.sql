{% if schema %}
CREATE SCHEMA IF NOT EXISTS {{ schema }};
{% endif %}
CREATE {% if replace %}OR REPLACE {% endif %}{% if temporary %}TEMP {% endif %}TABLE {{ table }} AS
{{ query }}
