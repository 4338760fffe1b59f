-- The one row lists the greatest size of each band, up to the last that has a basket.
SELECT {{ largest }}[:coalesce(max(band), 1)] FROM {{ basket_bands }}
