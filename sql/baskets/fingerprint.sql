-- The one row has the table's number of rows, how its first ones were hashed, and their hash.
SELECT concat_ws(
    ' ',
    (SELECT count(*) FROM {{ table }}),
    CASE WHEN current_setting('preserve_insertion_order') THEN version() ELSE 'unordered' END,
    (SELECT coalesce(sum(hash(*COLUMNS(*))), 0) FROM (FROM {{ table }} LIMIT {{ rows }}))
)
