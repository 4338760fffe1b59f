-- The one row says how many times two items meet in a basket.
SELECT coalesce(sum(size * (size - 1) // 2), 0)
FROM (SELECT count(*) AS size FROM {{ lines }} GROUP BY basket)
