-- A row is a rule's antecedent, its consequent or both, in the ids of a segment that has all its items.
WITH members AS (
    SELECT key, len(ids) AS size, unnest(ids) AS id
    FROM (
        SELECT DISTINCT ON (key)
            unnest([antecedent_key, consequent_key, xor(antecedent_key, consequent_key)]) AS key,
            unnest([antecedent_ids, consequent_ids, list_concat(antecedent_ids, consequent_ids)]) AS ids
        FROM {{ rules }}
    )
)
SELECT members.key AS mined_key, segment_id, bit_xor(given.key) AS key, list_sort(list(given.id), 'ASC') AS ids
FROM members
JOIN (SELECT id, {{ mined }} AS item FROM {{ stored.items }}) AS mined USING (id)
JOIN (SELECT id, key, segment_id, {{ given }} AS item FROM {{ dictionary }}) AS given USING (item)
GROUP BY members.key, size, segment_id
HAVING count(*) = size
