-- A row is a basket that holds the set of a step.
SELECT steps.step, basket, customer
FROM {{ holders }} AS holders
JOIN {{ steps }} AS steps ON steps.earlier = holders.step AND size = {{ size }}
SEMI JOIN {{ repeated }} USING (basket, id)
