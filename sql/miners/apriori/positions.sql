-- A row is a frequent item of a basket. Each item numbers its own baskets from 0 up. That position is the basket's
-- bit in every itemset that starts with the item, so no bit is spent on any other basket.
SELECT
    basket_items.basket,
    items.rank AS item,
    items.leads,
    CAST(row_number() OVER (PARTITION BY items.rank) - 1 AS INTEGER) AS position
FROM {{ basket_items }} AS basket_items
JOIN {{ items }} AS items USING (id)
