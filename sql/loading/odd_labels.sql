-- The one row counts the labels that are marks, and those that open or close a list.
SELECT
    count(*) FILTER (lower(label) IN ('0', '1', '0.0', '1.0', 'true', 'false', 'yes', 'no')),
    count(*) FILTER (regexp_matches(label, '^[\[{][^\]}]*$|^[^\[{]*[\]}]$|^[\[{][''"]'))
FROM {{ items }}
