-- The one row says where an unqualified name is looked for, which databases are attached, and whether the current
-- one is read-only.
SELECT
    current_database(),
    current_schema(),
    current_setting('search_path'),
    list(database_name),
    bool_or(readonly AND database_name = current_database())
FROM duckdb_databases()
