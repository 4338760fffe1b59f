-- A row is a block of {{ 64 * width }} positions of a pair's first item. A bit is set if that basket holds the pair.
-- Only pairs that parent a candidate get words, and a block without any bit is left out.
WITH parents AS (
    SELECT id, item_1, item_2
    FROM {{ level }}
    WHERE id IN (SELECT unnest([left_id, right_id]) FROM {{ candidates }})
),
meetings AS (
    SELECT a.item AS item_1, b.item AS item_2, a.position
    FROM (FROM {{ positions }} WHERE item IN (SELECT item_1 FROM parents)) AS a
    JOIN (FROM {{ positions }} WHERE item IN (SELECT item_2 FROM parents)) AS b
        ON b.basket = a.basket AND b.item > a.item
),
words AS (
    SELECT parents.id, position >> 6 AS word_number, bit_or(CAST(1 AS UBIGINT) << CAST(position & 63 AS UBIGINT)) AS word
    FROM meetings
    JOIN parents USING (item_1, item_2)
    GROUP BY ALL
)
SELECT
    id,
    word_number // {{ width }} AS block,
{% for w in range(width) %}
    bit_or(CASE WHEN word_number % {{ width }} = {{ w }} THEN word ELSE 0 END) AS word_{{ w }},
{% endfor %}
FROM words
GROUP BY ALL
