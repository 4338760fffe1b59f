-- The one row says how many baskets a pair's first item has: on average, and at most.
SELECT coalesce(avg(left_count), 0), coalesce(max(left_count), 0) FROM {{ level }}
