{# A row is a row of the file, as text. Nothing is left to the sniffer, which drops and merges values.
   DuckDB keeps the quotes of a value that is indented, so that is left to the careful reader. #}
(
    FROM read_csv(
        {{ file.sql }}, compression = {{ file.compression }}, hive_partitioning = false,
        auto_detect = false, strict_mode = true, header = false, skip = {{ skip }},
        delim = {{ separator }}, quote = '"', escape = '"', comment = '',
        columns = { {% for at in range(width) %}cell{{ at }}: 'VARCHAR', {% endfor %} }
    )
    WHERE CASE
        WHEN {% for at in range(width) %}starts_with(cell{{ at }}, ' ') OR {% endfor %}false THEN CASE
            WHEN regexp_matches(concat_ws(chr(0), {% for at in range(width) %}cell{{ at }}, {% endfor %}''), '(^|\x00) +"')
                THEN error('an indented quote')
            ELSE true
        END
        ELSE true
    END
)
