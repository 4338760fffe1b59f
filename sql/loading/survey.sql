-- A row is a kind of rows: how many have it, the values in each column, and a misfit for each test.
SELECT
    {{ row_kind }} AS row_kind,
    count(*),
    {% for cell in cells %}
    count({{ cell }}),
    {% endfor %}
    {% for cell, fits in tests %}
    min(CASE WHEN NOT ({{ fits }}) THEN {{ cell }} END),
    {% endfor %}
FROM (FROM ({{ rows }}){% if limit %} LIMIT {{ limit }}{% endif %})
GROUP BY row_kind
