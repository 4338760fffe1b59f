-- A row is a basket that has items, with their number and the band of that size, from 1.
WITH baskets AS (
    SELECT basket, min(id) AS id, count(*) AS size FROM {{ basket_items }} WHERE id > 0 GROUP BY basket
),
sizes AS (
    SELECT size, len(list_filter({{ largest }}, lambda largest: largest < size)) + 1 AS band
    FROM (SELECT DISTINCT size FROM baskets)
)
SELECT basket, segment_id, size, band FROM baskets JOIN sizes USING (size) JOIN {{ dictionary }} USING (id)
