-- The stored result. Compressing the lists and keys would take longer than mining them.
CREATE SCHEMA IF NOT EXISTS {{ schema }};

CREATE OR REPLACE TABLE {{ schema }}._toolkit_items AS
SELECT
    id, segment_id, {{ item }} AS item, count, target, key,
    CAST(band_counts AS BIGINT[]) AS band_counts,
    {% if names %}decode(encode(label)){% else %}CAST(NULL AS VARCHAR){% endif %} AS label,
    {% if names %}decode(encode(category)){% else %}CAST(NULL AS VARCHAR){% endif %} AS category,
    {% if values %}total / count{% else %}CAST(NULL AS DOUBLE){% endif %} AS value
FROM (
{{ items }}
)
{% if names %}
JOIN {{ names }} USING (item)
{% endif %}
{% if values %}
JOIN {{ values }} USING (id)
{% endif %}
LEFT JOIN {{ profile.items }} USING (id);

CREATE OR REPLACE TABLE {{ schema }}._toolkit_itemsets (
    segment_id INTEGER,
    ids INTEGER[] USING COMPRESSION uncompressed,
    key HUGEINT USING COMPRESSION uncompressed,
    count BIGINT USING COMPRESSION uncompressed,
    maximal BOOLEAN,
    customers BIGINT
);
INSERT INTO {{ schema }}._toolkit_itemsets
SELECT segment_id, ids, key, count, {% if keep == "all" %}NULL{% else %}maximal{% endif %}, {% if repeats and keep == "all" %}count - coalesce(repeats, 0){% else %}NULL{% endif %}

{% if keep == "all" or condensed %}
FROM {{ itemsets }}{% if repeats %} LEFT JOIN {{ repeats }} USING (key){% endif %};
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

{% if pairs %}
CREATE OR REPLACE TABLE {{ schema }}._toolkit_pairs (
    id INTEGER,
    partner_id INTEGER,
    rank INTEGER,
    count BIGINT,
    expected_count DOUBLE USING COMPRESSION uncompressed,
    evidence DOUBLE USING COMPRESSION uncompressed,
    customers BIGINT
);
INSERT INTO {{ schema }}._toolkit_pairs SELECT *{% if not repeats %}, NULL{% endif %} FROM {{ pairs }};
{% else %}
DROP TABLE IF EXISTS {{ schema }}._toolkit_pairs;
{% endif %}

CREATE OR REPLACE TABLE {{ schema }}._toolkit_sample AS
{% if sample %}{{ sample }}{% else %}{% include "storage/no_sample.sql" %}{% endif %};

CREATE OR REPLACE TABLE {{ schema }}._toolkit_passes ({{ pass_columns | each("{} {}") | commas }});
INSERT INTO {{ schema }}._toolkit_passes {{ passes }};

CREATE OR REPLACE TABLE {{ schema }}._toolkit_run AS
SELECT
    CAST(segment_id AS INTEGER) AS segment_id,
    {{ segment }} AS segment,
    CAST(band_sizes AS INTEGER[]) AS band_sizes,
    band_baskets,
    band_weights,
    coalesce(item_count, 0) AS item_count,
{% for column, each_segment, kind in by_segment %}
    CAST({{ each_segment }}[segment_id + 1] AS {{ kind }}) AS {{ column }},
{% endfor %}
{% for column, value, kind in run %}
    CAST({{ value }} AS {{ kind }}) AS {{ column }},
{% endfor %}
FROM {% if segments %}{{ segments }}{% else %}(SELECT 0 AS segment_id, CAST(NULL AS VARCHAR) AS segment){% endif %}

JOIN {{ profile.bands }} USING (segment_id)
LEFT JOIN (SELECT segment_id, count(*) AS item_count FROM {{ dictionary }} GROUP BY segment_id) USING (segment_id);
