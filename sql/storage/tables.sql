-- The stored result. Compressing the lists and keys would take longer than mining them.
CREATE SCHEMA IF NOT EXISTS {{ schema }};

CREATE OR REPLACE TABLE {{ schema }}._toolkit_items AS
SELECT
    id, segment_id, {{ item }} AS item, count, target, key,
    [count] AS band_counts,
    CAST(NULL AS VARCHAR) AS label,
    CAST(NULL AS VARCHAR) AS category,
    CAST(NULL AS DOUBLE) AS value
FROM (
{{ items }}
);

CREATE OR REPLACE TABLE {{ schema }}._toolkit_itemsets (
    segment_id INTEGER,
    ids INTEGER[] USING COMPRESSION uncompressed,
    key HUGEINT USING COMPRESSION uncompressed,
    count BIGINT USING COMPRESSION uncompressed,
    maximal BOOLEAN,
    customers BIGINT
);
INSERT INTO {{ schema }}._toolkit_itemsets
SELECT segment_id, ids, key, count, {% if keep == "all" %}NULL{% else %}maximal{% endif %}, NULL
{% if keep == "all" or condensed %}
FROM {{ itemsets }};
{% else %}
FROM (
{% include "views/parts/condensed.sql" %}

)
WHERE {{ keep }};
{% endif %}

{% if antecedents %}
CREATE OR REPLACE TABLE {{ schema }}._toolkit_antecedents AS
SELECT CAST(ids AS INTEGER[]) AS ids, key, count FROM {{ antecedents }};
{% else %}
DROP TABLE IF EXISTS {{ schema }}._toolkit_antecedents;
{% endif %}

CREATE OR REPLACE TABLE {{ schema }}._toolkit_passes ({{ pass_columns | each("{} {}") | commas }});
INSERT INTO {{ schema }}._toolkit_passes VALUES
    {{ passes | each("({})") | joined(",\n    ") }};

CREATE OR REPLACE TABLE {{ schema }}._toolkit_run AS
SELECT
    segment_id,
    {{ segment }} AS segment,
{% for column, values, kind in by_segment %}
    CAST({{ values }}[segment_id + 1] AS {{ kind }}) AS {{ column }},
{% endfor %}
{% for column, value, kind in run %}
    CAST({{ value }} AS {{ kind }}) AS {{ column }},
{% endfor %}
FROM {% if segments %}{{ segments }}{% else %}(SELECT 0 AS segment_id, CAST(NULL AS VARCHAR) AS segment){% endif %};
