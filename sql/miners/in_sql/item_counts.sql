-- A row is an item, with the number of baskets that hold it.
SELECT id, count(*) AS count FROM {{ basket_items }} WHERE id > 0 GROUP BY id
