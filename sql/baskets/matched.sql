-- A row is a known item or segment, with a value of another type that stands for it. Two values match if their own
-- texts are equal or, failing that, their plain ones. So 7.0 is 7, and '07' is not.
WITH known AS (
    SELECT *, CAST({{ column }} AS VARCHAR) COLLATE "binary" AS own, {{ known_text }} COLLATE "binary" AS plain
    FROM {{ known }}
),
given AS (
    SELECT {{ column }}, CAST({{ column }} AS VARCHAR) COLLATE "binary" AS own, {{ given_text }} COLLATE "binary" AS plain
    FROM (SELECT DISTINCT {{ column }} FROM {{ rows }})
)
SELECT {{ carried }}, given.{{ column }} FROM given JOIN known ON known.own IS NOT DISTINCT FROM given.own
UNION ALL
SELECT {{ carried }}, given.{{ column }} FROM (FROM given ANTI JOIN known USING (own)) AS given JOIN known USING (plain)
