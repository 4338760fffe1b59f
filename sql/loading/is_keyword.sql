SELECT count(*) FROM duckdb_keywords() WHERE keyword_name = lower({{ word }}) AND keyword_category <> 'unreserved'
