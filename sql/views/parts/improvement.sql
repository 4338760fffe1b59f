{% from "macros/lists.sql" import without %}
-- A row is a rule, with how much it improves on the best simpler rule with the same consequent.
-- A confidence is held as floor(2^80 * confidence), which orders and ties as the exact fractions do.
WITH RECURSIVE rules AS MATERIALIZED (
    {{ rules }}
),
simpler AS (
    -- Each rule, and everything that dropping antecedent items leads to, once.
    SELECT antecedent_ids, consequent_ids FROM rules WHERE len(antecedent_ids) > 1
    UNION
    SELECT {% call without() %}antecedent_ids{% endcall %}, consequent_ids
    FROM (SELECT *, generate_subscripts(antecedent_ids, 1) AS position FROM simpler WHERE len(antecedent_ids) > 2) AS drops
),
steps AS MATERIALIZED (
    -- From a rule to one with one item fewer.
    SELECT
        antecedent_ids, consequent_ids, shorter,
        CAST(whole.count AS HUGEINT) * 1208925819614629174706176 // part.count AS confidence
    FROM (
        SELECT *, {% call without() %}antecedent_ids{% endcall %} AS shorter
        FROM (SELECT *, generate_subscripts(antecedent_ids, 1) AS position FROM simpler) AS drops
    ) AS drops
    JOIN {{ counts }} AS part ON part.ids = shorter
    JOIN {{ counts }} AS whole ON whole.ids = list_sort(list_concat(shorter, consequent_ids), 'ASC')
),
best AS (
    -- Upwards, an antecedent size at a time.
    SELECT antecedent_ids, consequent_ids, max(confidence) AS confidence
    FROM steps
    WHERE len(antecedent_ids) = 2
    GROUP BY antecedent_ids, consequent_ids
    UNION ALL
    SELECT steps.antecedent_ids, steps.consequent_ids, max(greatest(steps.confidence, best.confidence))
    FROM steps
    JOIN best ON best.antecedent_ids = steps.shorter AND best.consequent_ids = steps.consequent_ids
    GROUP BY steps.antecedent_ids, steps.consequent_ids
)
SELECT
    rules.*,
    CAST(CAST(count AS HUGEINT) * 1208925819614629174706176 // antecedent_count - best.confidence AS DOUBLE)
        / pow(2, 80) AS improvement,
    coalesce(improvement <= 0, false) AS redundant
FROM rules
LEFT JOIN best USING (antecedent_ids, consequent_ids)
