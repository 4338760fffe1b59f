-- A row is a set to be counted, as the step that adds its commonest item to a smaller set. An item is a step from nothing.
WITH steps AS MATERIALIZED (
    SELECT key, 1 AS size, id, CAST(0 AS HUGEINT) AS smaller FROM {{ items }}
{% for table in sets %}
    UNION
    SELECT sets.key, size, arg_max(id, (count, id)), xor(sets.key, arg_max(items.key, (count, id)))
    FROM (SELECT key, len(ids) AS size, unnest(ids) AS id FROM {{ table }} WHERE len(ids) > 1) AS sets
    JOIN {{ items }} AS items USING (id)
    GROUP BY sets.key, size
{% endfor %}
{% if pairs %}
    UNION
    SELECT xor(a.key, b.key), 2, if((a.count, a.id) > (b.count, b.id), a.id, b.id), if((a.count, a.id) > (b.count, b.id), b.key, a.key)
    FROM {{ pairs }} AS pairs
    JOIN {{ items }} AS a ON a.id = pairs.id
    JOIN {{ items }} AS b ON b.id = partner_id
{% endif %}
),
numbered AS MATERIALIZED (
    -- Small numbers join much faster than keys.
    SELECT *, CAST(if(size = 1, id, -row_number() OVER ()) AS INTEGER) AS step FROM steps
)
SELECT steps.key, steps.size, steps.id, steps.step, earlier.step AS earlier
FROM numbered AS steps
LEFT JOIN numbered AS earlier ON earlier.key = steps.smaller
