{% from "macros/evidence.sql" import divergence %}
{% from "macros/model.sql" import modelled %}
{% set items %}(FROM {{ profile.items }} JOIN (SELECT id, segment_id FROM {{ dictionary }}) USING (id)){% endset %}
{% macro cell(here, overall) -%}
coalesce(({{ here }}) * ln(nullif({{ here }}, 0) / (({{ overall }}) * n / all_n)), 0)
            + coalesce((({{ overall }}) - ({{ here }})) * ln(nullif(({{ overall }}) - ({{ here }}), 0) / (({{ overall }}) * (all_n - n) / all_n)), 0)
{%- endmacro %}
-- A row is a rule in a segment, set against all the other segments.
WITH parts AS MATERIALIZED (
    SELECT mined_key, segment_id, count, modelled
    FROM {{ parts }}
    JOIN (SELECT key, count FROM {{ counts }}) USING (key)
    LEFT JOIN ({% call modelled(profile.bands, items) %}FROM {{ counts }}{% endcall %}) USING (key)
),
counted AS MATERIALIZED (
    SELECT
        position, segments.segment_id, customer_share,
        CAST({{ sizes }}[segments.segment_id + 1] AS DOUBLE) AS n,
        coalesce(xy.count, 0) AS xy, coalesce(x.count, 0) AS x, coalesce(y.count, 0) AS y,
        coalesce(xy.modelled * (x.count / x.modelled) * (y.count / y.modelled), 0) AS expected
    FROM {{ rules }} AS rules
    CROSS JOIN {{ segments }} AS segments
    LEFT JOIN parts AS x ON x.mined_key = antecedent_key AND x.segment_id = segments.segment_id
    LEFT JOIN parts AS y ON y.mined_key = consequent_key AND y.segment_id = segments.segment_id
    LEFT JOIN parts AS xy ON xy.mined_key = xor(antecedent_key, consequent_key) AND xy.segment_id = segments.segment_id
),
totals AS (
    SELECT
        position, sum(n) AS all_n, sum(xy::DOUBLE) AS all_xy, sum(x::DOUBLE) AS all_x, sum(y::DOUBLE) AS all_y,
        sum(expected) AS all_expected, count(*) FILTER (expected > 0) AS expecting
    FROM counted
    GROUP BY position
),
tested AS (
    SELECT
        position, segment_id, xy AS count,
        xy / nullif(expected, 0) AS adjusted_lift,
        CASE WHEN expecting > CAST(expected > 0 AS INTEGER) THEN (all_xy - xy) / (all_expected - expected) END AS adjusted_lift_elsewhere,
        -- With one adjusted lift everywhere, the rule's baskets would fall to the segments as the expected ones do.
        -- A tiny segment cannot show a high lift, so its whole 2x2 table must differ from the others' as well.
        CASE WHEN adjusted_lift IS NULL OR adjusted_lift_elsewhere IS NULL THEN 0 ELSE customer_share * least(
            {{ divergence(sql("xy"), sql("(all_xy * expected / all_expected)"), sql("all_xy")) }},
            {{ cell(sql("xy"), sql("all_xy")) }}
            + {{ cell(sql("x - xy"), sql("all_x - all_xy")) }}
            + {{ cell(sql("y - xy"), sql("all_y - all_xy")) }}
            + {{ cell(sql("n - x - y + xy"), sql("all_n - all_x - all_y + all_xy")) }}
        ) END AS evidence
    FROM counted
    JOIN totals USING (position)
)
SELECT
    *,
    evidence >= ln(2 * {{ comparisons }} / 0.05) AS differs,
    CAST(evidence AS FLOAT) AS strength
FROM tested
{% if limit is not none %}
ORDER BY strength DESC, position ASC, segment_id ASC
LIMIT {{ limit }}
{% endif %}
