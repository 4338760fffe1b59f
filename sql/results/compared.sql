-- A row is a rule in a segment. The clearest differences come first.
SELECT antecedent, consequent, label, segments.segment, compared.count, compared.adjusted_lift, adjusted_lift_elsewhere, differs
FROM {{ rows }} AS compared
JOIN {{ rules }} USING (position)
JOIN {{ segments }} AS segments ON segments.segment_id = compared.segment_id
ORDER BY strength DESC, position ASC, compared.segment_id ASC
