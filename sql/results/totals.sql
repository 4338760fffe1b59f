-- The one row sums the run over its segments.
SELECT
    count(*), sum(baskets), min(min_count), max(min_count), count(*) FILTER (above_ties),
    (SELECT count(DISTINCT item) FROM {{ stored.items }})
FROM {{ stored.run }}
