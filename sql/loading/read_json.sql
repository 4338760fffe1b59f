{# A row is a record of the file, as `json`. DuckDB would rewrite the number 250.10 as 250.1, so `as_written` has the
   numbers in quotes. The pattern matches strings too, to step over the digits in them. #}
(
    SELECT
        json,
        CASE
            WHEN regexp_matches(json, '[:,\[]\s*(-?\d+[.eE]|-0|-?\d{19})')
                THEN regexp_replace(json, '"((?:[^"\\]|\\.)*)"|(-?\d[-+.\deE]*)', '"\1\2"', 'g')
            ELSE CAST(json AS VARCHAR)
        END AS as_written
    FROM (
{% if within is defined %}
        SELECT unnest(json_extract(json, {{ within }})) AS json
{% elif keyed is defined %}
        SELECT json_object('key', unnest(json_keys(json)), 'value', unnest(json_extract(json, '$.*'))) AS json
{% else %}
        SELECT json
{% endif %}
        FROM read_json_objects(
            {{ file.sql }}, format = {{ form }}, compression = {{ file.compression }}, hive_partitioning = false,
            maximum_object_size = {{ largest }}
        )
    )
)
