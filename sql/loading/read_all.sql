-- The one row means nothing, but takes every value to compute, so a damaged file fails here.
SELECT max(hash(COLUMNS(*))) FROM {{ table }}
