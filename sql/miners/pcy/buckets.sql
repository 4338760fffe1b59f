-- A row is a frequent bucket. Every pair of every basket, frequent or not, adds one to its bucket.
SELECT CAST(hash(a.id, b.id) % {{ buckets }} AS INTEGER) AS bucket
FROM {{ basket_items }} AS a
JOIN {{ basket_items }} AS b ON b.basket = a.basket AND b.id > a.id
WHERE a.id > 0
GROUP BY bucket
HAVING count(*) >= {{ min_count }}
