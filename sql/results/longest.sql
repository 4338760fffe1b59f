-- The one row has the size of the largest basket.
SELECT coalesce(max(size), 0) FROM (SELECT count(*) AS size FROM {{ contents }} GROUP BY basket)
