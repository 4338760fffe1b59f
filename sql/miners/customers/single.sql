-- A row is a basket that holds the set of a step, here of one item.
SELECT id AS step, basket, customer FROM {{ repeated }}
