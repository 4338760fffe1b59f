-- A row is something that the current database holds: its schema, its kind and its name.
SELECT schema_name, kind, name
FROM (
    SELECT database_name, schema_name, 'schema' AS kind, schema_name AS name FROM duckdb_schemas() WHERE schema_name <> 'main'
    UNION ALL SELECT database_name, schema_name, 'table', table_name FROM duckdb_tables()
    UNION ALL SELECT database_name, schema_name, 'view', view_name FROM duckdb_views() WHERE NOT internal
    UNION ALL SELECT database_name, schema_name, 'macro', function_name FROM duckdb_functions() WHERE NOT internal
    UNION ALL SELECT database_name, schema_name, 'type', type_name FROM duckdb_types() WHERE NOT internal
    UNION ALL SELECT database_name, schema_name, 'sequence', sequence_name FROM duckdb_sequences()
    UNION ALL SELECT database_name, schema_name, 'index', index_name FROM duckdb_indexes()
)
WHERE database_name = current_database()
ORDER BY ALL
