{% from "macros/evidence.sql" import needed_evidence %}
-- A row is a set that may be a side of a significant rule. Each of its items must earn its place, with evidence of at
-- most the rule's count times `strength`: the log of how far the item narrows the baskets of the rest. So it must
-- exclude at least as many baskets as the evidence needed. It then does in every subset, and the sets grow by levels.
SELECT key, ids, count, 1 AS size, CAST('Infinity' AS DOUBLE) AS strength FROM {{ counts }} AS sets WHERE len(ids) = 1
UNION ALL
SELECT members.key, any_value(members.ids), members.count, members.size, ln(min(rest.count) / CAST(members.count AS DOUBLE)) * (1 + 1e-9)
FROM (
    SELECT sets.key AS key, ids, sets.count AS count, CAST(len(ids) AS INTEGER) AS size, unnest(ids) AS id
    FROM {{ counts }} AS sets
    JOIN _toolkit_items AS first ON first.id = ids[1]
    WHERE len(ids) = (SELECT max(size) + 1 FROM sides) AND xor(sets.key, first.key) IN (SELECT key FROM sides)
) AS members
JOIN _toolkit_items AS items USING (id)
JOIN sides AS rest ON rest.key = xor(members.key, items.key)
WHERE rest.count - members.count >= (SELECT min({{ needed_evidence(sql("item_count"), 2) }}) FROM _toolkit_run)
GROUP BY members.key, members.count, members.size
HAVING count(*) = members.size
