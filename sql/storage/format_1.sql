{% from "macros/keys.sql" import item_key %}
{# A table of format 1, with the columns that today's format adds. #}
{% if table == "run" %}
SELECT
    * REPLACE ({{ source }} AS source, CAST({{ where_clause }} AS VARCHAR) AS where_clause),
    false AS above_ties,
    {{ settings }} AS settings
FROM {{ old.run }}
{% elif table == "items" %}
SELECT
    *,
    {{ item_key() }} AS key,
    [count] AS band_counts,
    CAST(NULL AS VARCHAR) AS label,
    CAST(NULL AS VARCHAR) AS category,
    CAST(NULL AS DOUBLE) AS value
FROM {{ old.items }}
{% else %}
SELECT
    *,
{% if table == "itemsets" %}
    CAST(NULL AS BIGINT) AS customers,
{% endif %}
    list_aggregate(list_transform(ids, lambda id: {{ item_key() }}), 'bit_xor') AS key
FROM {{ old[table] }}
{% endif %}
