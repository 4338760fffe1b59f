-- A row is an item of a basket, whose customer has it in another basket too.
WITH owned AS MATERIALIZED (
    SELECT basket, customer, id FROM {{ lines }} JOIN {{ owners }} USING (basket) WHERE id > 0
)
SELECT DISTINCT basket, customer, id
FROM owned
SEMI JOIN (SELECT customer, id FROM owned GROUP BY ALL HAVING min(basket) < max(basket)) USING (customer, id)
