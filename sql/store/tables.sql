-- The stored result. A row of the run is a segment; of the items, an item of a segment; of the itemsets, a
-- sorted list of item ids. The antecedents are the further counts that rules need under --target.
CREATE SCHEMA IF NOT EXISTS {{ schema }};

CREATE OR REPLACE TABLE {{ schema }}._toolkit_items AS
SELECT * REPLACE ({{ item }} AS item) FROM (
{{ items }}
);

-- Compressing the lists would take longer than mining them.
CREATE OR REPLACE TABLE {{ schema }}._toolkit_itemsets (
    segment_id INTEGER,
    ids INTEGER[] USING COMPRESSION uncompressed,
    count BIGINT USING COMPRESSION uncompressed,
    maximal BOOLEAN
);
INSERT INTO {{ schema }}._toolkit_itemsets
SELECT segment_id, ids, count, {% if flagged %}maximal{% else %}NULL{% endif %} FROM {{ itemsets }};

{% if antecedents %}
CREATE OR REPLACE TABLE {{ schema }}._toolkit_antecedents AS
SELECT CAST(ids AS INTEGER[]) AS ids, CAST(count AS BIGINT) AS count FROM {{ antecedents }};
{% else %}
DROP TABLE IF EXISTS {{ schema }}._toolkit_antecedents;
{% endif %}

CREATE OR REPLACE TABLE {{ schema }}._toolkit_passes AS
SELECT {% for column, kind in pass_columns %}CAST({{ column }} AS {{ kind }}) AS {{ column }}{% if not loop.last %}, {% endif %}{% endfor %}

FROM (VALUES
{% for values in passes %}
    ({{ values }}){% if not loop.last %},{% endif %}

{% endfor %}
) AS passes({% for column, _ in pass_columns %}{{ column }}{% if not loop.last %}, {% endif %}{% endfor %});

CREATE OR REPLACE TABLE {{ schema }}._toolkit_run AS
SELECT
    segment_id,
    {{ segment }} AS segment,
    CAST({{ sizes }}[segment_id + 1] AS BIGINT) AS baskets,
    CAST({{ min_counts }}[segment_id + 1] AS BIGINT) AS min_count,
{% for column, value, kind in run %}
    CAST({{ value }} AS {{ kind }}) AS {{ column }}{% if not loop.last %},{% endif %}

{% endfor %}
FROM (SELECT CAST(range AS INTEGER) AS segment_id FROM range({{ segment_count }}))
LEFT JOIN {{ segments }} USING (segment_id);
