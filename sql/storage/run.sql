-- The one row has what the run's segments share.
SELECT COLUMNS(lambda name: name <> 'segment') FROM {{ run }} LIMIT 1
