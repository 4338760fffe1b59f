-- A row is an item in a band, with the number of that band's baskets that hold it.
SELECT segment_id, band, id, count(*) AS count
FROM {{ basket_items }}
JOIN {{ basket_bands }} USING (basket)
WHERE id > 0
GROUP BY ALL
