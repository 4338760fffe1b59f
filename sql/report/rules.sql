-- A row is one of a segment's first rules: the best by strength of evidence, then the others by leverage.
-- It also tells how many rules, and how many best rules, the segment had to choose from.
{% set shared %}segment_id, antecedent_ids, consequent_ids, count, antecedent_count, consequent_count, confidence{% endset %}
WITH marked AS (
{% if best %}
    SELECT *
    FROM {{ rules }} AS rules
    FULL JOIN (SELECT {{ shared }}, log_p_value, evidence FROM {{ best }}) AS best USING ({{ shared }})
{% else %}
    SELECT *, CAST(NULL AS DOUBLE) AS log_p_value, 0 AS evidence FROM {{ rules }}
{% endif %}
),
placed AS (
    SELECT
        *,
        count(*) OVER peers AS among,
        count(log_p_value) OVER peers AS best_among,
        row_number() OVER (
            peers ORDER BY log_p_value IS NULL ASC, CASE WHEN log_p_value IS NULL THEN leverage END DESC,
            {{ best_first }}, antecedent_ids ASC, consequent_ids ASC
        ) AS place
    FROM marked
    WINDOW peers AS (PARTITION BY segment_id)
)
SELECT segment_id, among, best_among, antecedent_ids, consequent_ids, count, antecedent_count, consequent_count, log_p_value
FROM placed
WHERE place <= {{ most }}
ORDER BY place ASC
