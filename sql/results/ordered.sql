-- A row is a rule, with its place in the order asked for.
SELECT * EXCLUDE ({{ spelled }}), row_number() OVER (ORDER BY {{ order }}) AS position FROM {{ rules }}
