-- The one row counts, for each join, the rows that it did not match.
SELECT {{ marks | each("count(*) - count({})") | commas }} FROM {{ rows }}
