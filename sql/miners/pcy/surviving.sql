{% from "miners/pcy/test.sql" import in_frequent_bucket %}
-- The one row counts the pairs of frequent items, occurring or not, that the bitmap lets through.
SELECT count(*) FILTER ({{ in_frequent_bucket(bitmap, buckets) }})
FROM {{ items }} AS a
JOIN {{ items }} AS b ON b.segment_id = a.segment_id AND b.rank > a.rank
WHERE a.leads
