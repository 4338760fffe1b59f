{% from "miners/pcy/test.sql" import in_frequent_bucket %}
-- A row is a counter: a pair of frequent items that occurs and hashes to a frequent bucket.
WITH positions AS (
    SELECT positions.basket, positions.item, positions.leads, items.id
    FROM {{ positions }} AS positions
    JOIN {{ items }} AS items ON items.rank = positions.item
)
SELECT a.item AS first, b.item AS last, count(*) AS count
FROM positions AS a
JOIN positions AS b ON b.basket = a.basket AND b.item > a.item
WHERE a.leads AND {{ in_frequent_bucket(bitmap, buckets) }}
GROUP BY a.item, b.item
