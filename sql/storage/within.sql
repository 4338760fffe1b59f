WITH {{ tables | each("{} AS NOT MATERIALIZED (FROM {})") | joined(",\n    ") }}
FROM (
{{ query }}
)
