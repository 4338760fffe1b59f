-- The one row says where an unqualified name is looked for, which databases are attached, whether the current
-- one is read-only, and its file.
SELECT
    current_database(),
    current_schema(),
    current_setting('search_path'),
    list(database_name),
    bool_or(readonly AND database_name = current_database()),
    any_value(path) FILTER (database_name = current_database())
FROM duckdb_databases()
