-- A row is a band, with its number of baskets in all segments.
SELECT band, count(*) FROM {{ basket_bands }} GROUP BY band
