-- A row is an item of the cart. Under --by the cart is one basket in each segment.
SELECT segment_id AS basket, segment_id, id FROM {{ stored.items }} WHERE CAST(item AS VARCHAR) COLLATE "binary" IN ({{ items }})
