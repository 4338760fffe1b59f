-- A row is a rule, with how much it improves on the best simpler rule with the same consequent.
-- A confidence is held as floor(2^80 * confidence), which orders and ties as the exact fractions do.
WITH RECURSIVE rules AS MATERIALIZED (
    {{ rules }}
),
steps AS (
    -- From each rule, and from everything that dropping antecedent items leads to, to a rule with one item fewer.
    SELECT consequent_key, CAST(NULL AS HUGEINT) AS longer, antecedent_key AS shorter, antecedent_ids AS ids, antecedent_count AS count
    FROM rules
    WHERE len(antecedent_ids) > 1
    UNION
    SELECT consequent_key, shorter, part.key, part.ids, part.count
    FROM (SELECT consequent_key, shorter, unnest(ids) AS id FROM steps WHERE len(ids) > 1) AS drops
    JOIN _toolkit_items AS items USING (id)
    JOIN {{ counts }} AS part ON part.key = xor(shorter, items.key)
),
confidences AS MATERIALIZED (
    SELECT
        consequent_key, longer, shorter, len(steps.ids) AS size,
        CAST(whole.count AS HUGEINT) * 1208925819614629174706176 // steps.count AS confidence
    FROM steps
    JOIN {{ counts }} AS whole ON whole.key = xor(shorter, consequent_key)
    WHERE longer IS NOT NULL
),
best AS (
    -- Upwards, an antecedent size at a time.
    SELECT longer AS antecedent_key, consequent_key, max(confidence) AS confidence
    FROM confidences
    WHERE size = 1
    GROUP BY longer, consequent_key
    UNION ALL
    SELECT longer, confidences.consequent_key, max(greatest(confidences.confidence, best.confidence))
    FROM confidences
    JOIN best ON best.antecedent_key = shorter AND best.consequent_key = confidences.consequent_key
    GROUP BY longer, confidences.consequent_key
)
SELECT
    rules.*,
    CAST(CAST(count AS HUGEINT) * 1208925819614629174706176 // antecedent_count - best.confidence AS DOUBLE)
        / pow(2, 80) AS improvement,
    coalesce(improvement <= 0, false) AS redundant
FROM rules
LEFT JOIN best USING (antecedent_key, consequent_key)
