{% from "miners/apriori/extension.sql" import extension %}
-- A row is a frequent pair. If it has others to join, it has a bit for each basket of its first item, set for its own.
WITH parents AS (
    SELECT id, left_id, last, left_count FROM {{ level }} WHERE NOT perfect QUALIFY count(*) OVER (PARTITION BY left_id) > 1
),
meetings AS (
    SELECT parents.id, left_count, a.position
    FROM (FROM {{ positions }} WHERE item IN (SELECT left_id FROM parents)) AS a
    JOIN (FROM {{ positions }} WHERE item IN (SELECT last FROM parents)) AS b ON b.basket = a.basket AND b.item > a.item
    JOIN parents ON {{ extension(sql("left_id"), sql("last")) }} = {{ extension(sql("a.item"), sql("b.item")) }}
),
padded AS (
    -- The length must be a constant, so take the shortest of these that will do, and then cut it to size.
    SELECT id, coalesce(
{% for length in lengths %}
        bitstring_agg(position, 0, {{ length - 1 }}) FILTER (left_count > {{ loop.previtem | default(0) }}{% if not loop.last %} AND left_count <= {{ length }}{% endif %}),
{% endfor %}
        NULL
    ) AS bits
    FROM meetings
    GROUP BY id
)
SELECT pairs.*, CAST(CAST(bits AS BLOB)[:(left_count + 7) // 8] AS BIT) AS bits
FROM {{ level }} AS pairs
LEFT JOIN padded USING (id)
