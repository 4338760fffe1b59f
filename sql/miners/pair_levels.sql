{% from "macros/evidence.sql" import needed_evidence %}
-- A row is a segment, with the evidence that a pair of its items needs to be significant.
SELECT segment_id, {{ needed_evidence(sql("count(*)"), 2) }} AS needed
FROM {{ dictionary }}
GROUP BY segment_id
