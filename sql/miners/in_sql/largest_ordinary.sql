-- The one row has the size above which a basket is a giant: huge, and many times the median.
SELECT coalesce(min(largest), 2147483647)
FROM unnest({{ sizes }}) AS sizes(largest)
WHERE largest >= (SELECT greatest({{ size }}, {{ ratio }} * {{ largest }}[quantile_disc(band, 0.5)]) FROM {{ basket_bands }})
