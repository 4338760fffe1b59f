-- A row is a set, with the number of its baskets that are not the first of their customer.
SELECT key, repeats
FROM (SELECT step, count(*) - count(DISTINCT customer) AS repeats FROM {{ holders }} GROUP BY step HAVING repeats > 0)
JOIN {{ steps }} USING (step)
