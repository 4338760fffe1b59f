-- A row is a promising itemset in two sides that are strong enough, and that make a rule in one direction at least.
-- X has the first item, and grows by one later item at a time.
WITH RECURSIVE grown AS (
    SELECT promising.key AS key, ids, items.key AS x, id AS last
    FROM promising
    JOIN _toolkit_items AS items ON items.id = ids[1]
    UNION ALL
    SELECT members.key, ids, xor(x, items.key), id
    FROM (SELECT *, unnest(ids) AS id FROM grown WHERE ids[-1] > last) AS members
    JOIN _toolkit_items AS items USING (id)
    WHERE id > last AND xor(x, items.key) IN (SELECT key FROM sides)
)
SELECT row_number() OVER () AS split, segment_id, grown.key AS key, x.key AS x, y.key AS y, promising.count AS count, most, needed
FROM grown
JOIN sides AS y ON y.key = xor(grown.key, grown.x)
JOIN sides AS x ON x.key = grown.x
JOIN promising ON promising.key = grown.key
WHERE promising.count * least(x.strength, y.strength) >= needed AND least(x.count, y.count) <= most
