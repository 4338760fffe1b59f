{% from "macros/keys.sql" import item_key %}
{# A table of format 1, with the columns that today's format adds. #}
{% if table == "run" %}
SELECT
    * REPLACE ({{ source }} AS source, CAST({{ where_clause }} AS VARCHAR) AS where_clause),
    [2147483647] AS band_sizes,
    [baskets] AS band_baskets,
    [CAST(0 AS DOUBLE)] AS band_weights,
    false AS above_ties,
    false AS rare_pairs,
    0 AS partners,
    {{ joins }} AS joins,
    CAST(NULL AS VARCHAR) AS label_column,
    CAST(NULL AS VARCHAR) AS category_column,
    CAST(NULL AS VARCHAR) AS customer_column,
    CAST(NULL AS VARCHAR) AS value_column,
    {{ settings }} AS settings
FROM {{ old.run }}
LEFT JOIN (SELECT segment_id, count(*) AS item_count FROM {{ old.items }} GROUP BY segment_id) USING (segment_id)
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
