{% from "macros/evidence.sql" import divergence, evidence %}
{% from "macros/model.sql" import modelled %}
{% set later_items %}(FROM {{ profile.items }} JOIN (SELECT id, segment_id FROM {{ stored.items }}) USING (id)){% endset %}
-- A row is a stored rule, with how it did on the mined baskets and on the others.
WITH parts AS MATERIALIZED (
    SELECT key, count, later.modelled{% if not judged %}, mined.modelled AS modelled_before{% endif %}

    FROM {{ counts }}
    LEFT JOIN ({% call modelled(profile.bands, later_items) %}FROM {{ counts }}{% endcall %}) AS later USING (key)
{% if not judged %}
    JOIN ({% call modelled(stored.run, stored.items) %}FROM {{ counts }}{% endcall %}) AS mined USING (key)
{% endif %}
),
recounted AS (
    SELECT
        rules.*,
        xy.count AS count_after,
        x.count AS fired,
        y.count AS usual,
        least(x.count, y.count) AS most,
        coalesce(xy.modelled * (x.count / x.modelled) * (y.count / y.modelled), 0) AS expected_after,
        {{ evidence(sql("count_after"), sql("expected_after"), sql("most")) }} >= ln(20) AS beats_chance,
{% if judged %}
        adjusted_lift AS adjusted_before
{% else %}
        rules.count / (xy.modelled_before * (antecedent_count / x.modelled_before) * (consequent_count / y.modelled_before)) AS adjusted_before
{% endif %}
    FROM {{ rules }} AS rules
    JOIN parts AS x ON x.key = antecedent_key
    JOIN parts AS y ON y.key = consequent_key
    JOIN parts AS xy ON xy.key = xor(antecedent_key, consequent_key)
)
SELECT
{% if segmented %}
    segment,
{% endif %}
    antecedent,
    consequent,
    label,
    count AS count_before,
    count_after,
    fired,
    confidence AS confidence_before,
    CAST(count_after AS DOUBLE) / nullif(fired, 0) AS confidence_after,
    lift AS lift_before,
    CAST(count_after AS DOUBLE) * {{ sizes }}[segment_id + 1] / nullif(CAST(fired AS DOUBLE) * usual, 0) AS lift_after,
    adjusted_before AS adjusted_lift_before,
    count_after / nullif(expected_after, 0) AS adjusted_lift_after,
    -- A rule is about as strong if it keeps three quarters of its confidence, or half its adjusted lift on a log scale.
    -- Either verdict also needs a count that the other explanation would give less than once in 20 times.
    CASE
        WHEN beats_chance AND confidence_after >= 0.75 * confidence THEN 'held'
        WHEN adjusted_before <= 1 THEN CASE WHEN expected_after >= 5 THEN 'faded' ELSE 'too few' END
        WHEN count_after >= sqrt(adjusted_before) * expected_after THEN CASE WHEN beats_chance THEN 'held' ELSE 'too few' END
        WHEN count_after < most AND {{ divergence(sql("count_after"), sql("least(adjusted_before * expected_after, most - 0.5)"), sql("most")) }} >= ln(20)
            THEN 'faded'
        ELSE 'too few'
    END AS verdict
FROM recounted
ORDER BY position ASC
