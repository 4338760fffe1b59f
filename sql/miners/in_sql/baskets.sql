-- The one row counts the baskets.
SELECT count(DISTINCT basket) FROM {{ basket_items }}
