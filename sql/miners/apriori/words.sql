-- A row is a block of bit words of a frequent set that parents a candidate: the AND of its own parents' words.
SELECT
    sets.id,
    a.block,
{% for w in range(width) %}
    a.word_{{ w }} & b.word_{{ w }} AS word_{{ w }},
{% endfor %}
FROM (FROM {{ level }} WHERE id IN (SELECT unnest([left_id, right_id]) FROM {{ candidates }})) AS sets
JOIN {{ words }} AS a ON a.id = sets.left_id
JOIN {{ words }} AS b ON b.id = sets.right_id AND b.block = a.block
WHERE ({{ range(width) | each("(a.word_{0} & b.word_{0})") | joined(" | ") }}) <> 0
