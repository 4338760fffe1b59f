-- The one row counts a sample of the baskets, those whose key was mined, and those that had the same items then.
SELECT count(*), count(mined.key), count(*) FILTER (mined.contents = later.contents)
FROM ({{ sample }}) AS later
LEFT JOIN {{ stored.sample }} AS mined ON mined.key = later.key
