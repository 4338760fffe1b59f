-- A row is a counter: a pair of frequent items that occurs, with its number of baskets.
SELECT a.item AS first, b.item AS last, count(*) AS count
FROM {{ positions }} AS a
JOIN {{ positions }} AS b ON b.basket = a.basket AND b.item > a.item
WHERE a.leads
GROUP BY a.item, b.item
