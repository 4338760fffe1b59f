-- A row is a rule that is behind a suggestion.
SELECT * FROM {{ rules }} WHERE rule IN (SELECT rule FROM {{ suggestions }})
