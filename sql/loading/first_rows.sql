SELECT CAST(COLUMNS(*) AS VARCHAR) FROM ({{ rows }}) LIMIT {{ most }}
