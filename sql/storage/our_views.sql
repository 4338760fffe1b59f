-- A row is a view of a database whose query, outside its strings, matches the mark of our own.
SELECT schema_name, view_name
FROM duckdb_views()
WHERE database_name = {{ database }} AND regexp_matches(regexp_replace(sql, '''[^'']*''', '', 'g'), {{ mark }})
