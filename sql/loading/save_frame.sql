{# The `joined` columns are the cells of a padded basket, and become one list. #}
COPY (
    SELECT *{% if joined %} EXCLUDE ({{ joined | commas }}){% endif %}

    FROM (SELECT *{% if joined %}, [{{ joined | commas }}] AS item{% endif %} FROM {{ table }})
) TO {{ path }} (FORMAT parquet)
