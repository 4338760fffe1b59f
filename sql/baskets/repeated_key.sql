-- The row, if any, is a key that several rows have, with their number.
SELECT concat_ws(', ', {{ keys | commas }}) AS _key, count(*)
FROM {{ table }} AS joined
WHERE {{ keys | each("{} IS NOT NULL") | all_of }}
GROUP BY {{ keys | commas }}
HAVING count(*) > 1
ORDER BY _key ASC
LIMIT 1
