{% from "macros/keys.sql" import set_key %}
-- A row is a set, with the number of baskets that hold it. Each item has a bit for each basket, in blocks of
-- {{ width }} words, and a set's baskets are the AND of its items' bits.
WITH sets AS MATERIALIZED (
    SELECT ids, {% call set_key(dictionary) %}ids{% endcall %} AS key FROM {{ sets }}
),
members AS MATERIALIZED (
    SELECT key, len(ids) AS size, unnest(ids) AS id FROM sets
),
words AS (
    SELECT
        id,
        basket // {{ 64 * width }} AS block,
{% for w in range(width) %}
        bit_or(CAST(basket // 64 % {{ width }} = {{ w }} AS UBIGINT) << CAST(basket % 64 AS UBIGINT)) AS word_{{ w }},
{% endfor %}
    FROM {{ basket_items }}
    SEMI JOIN members USING (id)
    GROUP BY id, block
),
blocks AS (
    SELECT key, {{ range(width) | each("CAST(bit_count(bit_and(word_{})) AS INTEGER)") | joined(" + ") }} AS count
    FROM members
    JOIN words USING (id)
    GROUP BY key, size, block
    HAVING count(*) = size
)
SELECT ids, key, CAST(coalesce(count, 0) AS BIGINT) AS count
FROM sets
LEFT JOIN (SELECT key, sum(count) AS count FROM blocks GROUP BY key) USING (key)
