-- A row is a kind of family: sets that share all but their last item. Adding one of those last items to
-- the shared prefix loses some baskets. Any mix of the `safe` ones is frequent for sure, because all their
-- losses together do not take the prefix under the threshold.
WITH losses AS (
    SELECT
        left_id,
        left_count - {{ min_count }} AS slack,
        sum(left_count - count) OVER (PARTITION BY left_id ORDER BY count DESC ROWS UNBOUNDED PRECEDING) AS lost
    FROM {{ level }}
),
families AS (
    SELECT count(*) AS members, count(*) FILTER (lost <= slack) AS safe FROM losses GROUP BY left_id
)
SELECT members, safe, count(*) AS families FROM families GROUP BY members, safe
