{# A row is a rule of the calling block, with its usual measures. #}
{% macro with_usual_measures() %}
SELECT
    *,
    -- f11 * f00 - f10 * f01. Taken in integers, its sign is never an accident of rounding.
    CASE
        WHEN baskets < 2147483648 THEN CAST(count * baskets - antecedent_count * consequent_count AS DOUBLE)
        ELSE CAST(CAST(count AS HUGEINT) * baskets - CAST(antecedent_count AS HUGEINT) * consequent_count AS DOUBLE)
    END AS excess,
    CAST(count AS DOUBLE) / baskets AS support,
    CAST(count AS DOUBLE) / antecedent_count AS confidence,
    CAST(count AS DOUBLE) * baskets / (CAST(antecedent_count AS DOUBLE) * consequent_count) AS lift,
    excess / baskets / baskets AS leverage,
    CASE
        WHEN count = antecedent_count THEN CAST('Infinity' AS DOUBLE)
        ELSE CAST(baskets - consequent_count AS DOUBLE) * antecedent_count
            / (CAST(baskets AS DOUBLE) * (antecedent_count - count))
    END AS conviction
FROM (
{{ caller() }}
) AS splits
{% endmacro %}
