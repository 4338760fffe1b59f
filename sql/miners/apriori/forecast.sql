-- A row is a kind of family: sets that share all but their last item. Adding one of those last items to
-- the shared prefix loses some baskets. Any mix of the `safe` ones is frequent for sure, because all their
-- losses together do not take the prefix under the threshold.
WITH families AS MATERIALIZED (
    SELECT left_id, count(*) AS members FROM {{ level }} GROUP BY left_id HAVING members > 1
),
losses AS (
    SELECT
        left_id,
        left_count - {{ min_count }} AS slack,
        sum(left_count - count) OVER (PARTITION BY left_id ORDER BY count DESC ROWS UNBOUNDED PRECEDING) AS lost
    FROM {{ level }}
    WHERE left_id IN (SELECT left_id FROM families WHERE members >= 10)  -- a smaller one leads to few sets
)
SELECT members, coalesce(safe, 0) AS safe, count(*) AS families
FROM families
LEFT JOIN (SELECT left_id, count(*) FILTER (lost <= slack) AS safe FROM losses GROUP BY left_id) USING (left_id)
GROUP BY ALL
