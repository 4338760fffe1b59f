-- A row is the shape of one of the first two records: each list has one element, which stands for them all.
SELECT json_structure(json) FROM {{ records }} LIMIT 2
