{% for view in old %}
DROP VIEW {{ view }};
{% endfor %}
COPY FROM DATABASE {{ source }} TO {{ database }} (SCHEMA);
