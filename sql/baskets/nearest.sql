-- A row is an item whose name is like the wanted one.
SELECT name
FROM (
{% if labelled %}
    SELECT label AS name FROM {{ items }} WHERE label IS NOT NULL
    UNION
{% endif %}
    SELECT CAST(item AS VARCHAR) AS name FROM (SELECT DISTINCT item FROM {{ items }} WHERE item IS NOT NULL)
)
ORDER BY
    contains(lower(name), lower({{ wanted }})) DESC,
    jaro_winkler_similarity(lower(name), lower({{ wanted }})) DESC,
    name ASC
LIMIT 5
