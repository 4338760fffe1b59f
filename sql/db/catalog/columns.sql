-- A row is a table or view, with the names of its columns.
SELECT database_name, schema_name, table_name, list(column_name ORDER BY column_index ASC)
FROM duckdb_columns()
WHERE NOT internal AND column_name IS NOT NULL
GROUP BY database_name, schema_name, table_name
