{% from "macros/evidence.sql" import evidence %}
{% from "macros/fisher.sql" import log_p_values %}
{% from "macros/usual_measures.sql" import with_usual_measures %}
{% set only_significant = only_significant is true %}
{% set rules %}{% include "views/parts/significance.sql" %}{% endset %}
-- A row is a rule, with its tests and their verdict.
WITH judged AS MATERIALIZED (
    SELECT *, count AS xy, least(antecedent_count, consequent_count) AS x, greatest(antecedent_count, consequent_count) AS y, baskets AS n
    FROM (
        SELECT * FROM ({% include "views/parts/improvement.sql" %}) AS improved
{% if only_significant and run.rare_pairs %}
        UNION ALL BY NAME
        {% include "views/parts/rare_pairs.sql" %}
{% endif %}
    ) AS rules
)
{% call with_usual_measures() %}
    SELECT
        judged.* EXCLUDE (xy, x, y, n),
        coalesce(log_p, 0) AS log_p_value,  -- no tail: the overlap could not have been smaller
        exp(log_p_value) AS p_value,
        count / expected_count AS adjusted_lift,
        CASE
            WHEN evidence >= needed THEN CASE WHEN redundant THEN 'redundant' WHEN significant THEN 'best' ELSE 'passenger item' END
            WHEN evidence >= needed * customer_share THEN 'few customers'
            WHEN {{ evidence(sql("xy"), sql("(CAST(x AS DOUBLE) * y / n)"), sql("x")) }} >= needed THEN 'basket size'
            ELSE 'chance'
        END AS verdict
    FROM judged
    LEFT JOIN ({% call log_p_values() %}judged{% endcall %}) AS p_values USING (xy, x, y, n)
{% endcall %}
