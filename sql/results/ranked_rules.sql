-- A row is a rule that suggests one item, ranked from the most convincing. A rule with a larger
-- consequent never beats the one for each of its items alone.
SELECT
    CAST(row_number() OVER (ORDER BY confidence DESC, lift DESC, count DESC, len(antecedent_ids) ASC,
        antecedent_ids ASC, consequent_ids ASC) AS INTEGER) AS rule,
    segment_id, antecedent_ids, consequent_ids, count, confidence, lift,
    consequent_ids[1] AS suggested
FROM {{ rules }}
