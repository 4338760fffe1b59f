-- A row is a suggestion, with the rule behind it.
SELECT basket, rank, segment_id, antecedent_ids, consequent_ids, count AS together, confidence, lift, 'rule' AS reason
FROM ({{ matches }})
JOIN {{ rules }} USING (rule)
