-- A row is a view that an earlier run made. Its query carries our mark, which unlike a comment survives
-- EXPORT DATABASE. The views of release 0.1.0 have none, and are known by how they open and what they read.
SELECT schema_name, view_name
FROM duckdb_views()
WHERE database_name = current_database()
  AND (
      contains(regexp_replace(sql, '''[^'']*''', '', 'g'), ' AS _toolkit_owns_this_view')
      OR regexp_matches(sql, '"?label"? AS "?label"?|AS "?label"?,|AS support FROM _toolkit_items|FROM _toolkit_(run|passes);')
         AND regexp_matches(sql, '(FROM|JOIN) _toolkit_(run|passes)\b')
  )
