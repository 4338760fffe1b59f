-- A row is an item with its commonest name and category. Items that share a name have their ids added to it.
WITH spellings AS MATERIALIZED (
    SELECT item, {{ wanted | each("CAST({0} AS VARCHAR) COLLATE \"binary\" AS {0}") | commas }}, lines
    FROM (SELECT item, {{ wanted | commas }}, count(*) AS lines FROM {{ rows }} WHERE item IS NOT NULL GROUP BY ALL)
),
{% for attribute in wanted %}
commonest_{{ attribute }} AS (
    SELECT item, {{ attribute }}
    FROM (SELECT item, trim({{ attribute }}) AS {{ attribute }}, sum(lines) AS lines FROM spellings GROUP BY ALL)
    QUALIFY row_number() OVER (PARTITION BY item ORDER BY coalesce({{ attribute }}, '') = '' ASC, lines DESC, {{ attribute }} ASC) = 1
),
{% endfor %}
named AS (
    SELECT
        item,
        {% if "label" in wanted %}coalesce(nullif(label, ''), CAST(item AS VARCHAR)){% else %}CAST(NULL AS VARCHAR){% endif %} AS name,
        {% if "category" in wanted %}nullif(category, ''){% else %}CAST(NULL AS VARCHAR){% endif %} AS category
    FROM commonest_{{ wanted[0] }}{% if wanted | length > 1 %} JOIN commonest_category USING (item){% endif %}

)
SELECT item, CASE WHEN count(*) OVER (PARTITION BY name) > 1 THEN name || ' (' || CAST(item AS VARCHAR) || ')' ELSE name END AS label, category
FROM named
