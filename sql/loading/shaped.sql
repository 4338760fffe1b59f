-- A row is a row of data: its key if it has one, its item or list of items, and the columns that are kept.
-- The parts of a composite key are joined by |, and escaped so that different keys stay different.
SELECT
    {% if keys | length == 1 %}
    {{ keys[0] }} AS tid,
    {% elif keys %}
    concat_ws('|'
        {% for key in keys %}
        , replace(replace({{ key }}, '\', '\\'), '|', '\|')
        {% endfor %}
    ) AS tid,
    {% endif %}
    {{ item }} AS item,
    {% for other in others %}
    {{ other }} AS other{{ loop.index }},
    {% endfor %}
FROM ({{ rows }})
