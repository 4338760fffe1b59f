-- A row is one of the largest segments. A run without --by has one.
SELECT segment_id AS id, CAST(segment AS VARCHAR) AS name, baskets, min_count, item_count
FROM {{ stored.run }}
ORDER BY baskets DESC, segment_id ASC
LIMIT {{ most }}
