-- The one row says how many baskets a pair's first item has, on average.
SELECT coalesce(avg(left_count), 0) FROM {{ level }}
