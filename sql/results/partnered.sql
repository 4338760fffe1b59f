-- The one row counts the items that have a partner.
SELECT count(DISTINCT item) FROM {{ stored.items }} WHERE id IN (SELECT id FROM {{ stored.pairs }} WHERE rank = 1)
