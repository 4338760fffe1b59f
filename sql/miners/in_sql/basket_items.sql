-- A row is an item of a basket, once.
SELECT DISTINCT basket, id FROM {{ lines }}
