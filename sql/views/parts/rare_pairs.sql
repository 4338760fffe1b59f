{% from "macros/evidence.sql" import needed_evidence %}
{% import "views/parts/consequents.sql" as consequent with context %}
-- A row is a rule of two items that is significant and meets the confidence, though the pair is not among the itemsets.
SELECT
    run.segment_id AS segment_id, segment, baskets, item_count,
    [a.id] AS antecedent_ids, [b.id] AS consequent_ids, a.key AS antecedent_key, b.key AS consequent_key,
    pairs.count AS count, a.count AS antecedent_count, b.count AS consequent_count,
    customers, coalesce(customers / CAST(pairs.count AS DOUBLE), 1) AS customer_share,
    {{ needed_evidence(sql("item_count"), 2) }} AS needed,
    expected_count, evidence, true AS significant, CAST(NULL AS DOUBLE) AS improvement, false AS redundant
FROM (SELECT * FROM _toolkit_pairs WHERE evidence > -ln(0.05) AND count > expected_count) AS pairs
JOIN _toolkit_items AS a ON a.id = pairs.id
JOIN (SELECT * FROM _toolkit_items WHERE {{ consequent.movable() }} AND {{ consequent.sought() }}) AS b ON b.id = pairs.partner_id
JOIN _toolkit_run AS run ON run.segment_id = a.segment_id
WHERE evidence >= needed
  AND CAST(pairs.count AS HUGEINT) * confidence_denominator >= CAST(a.count AS HUGEINT) * confidence_numerator
  AND xor(a.key, b.key) NOT IN (SELECT key FROM {{ itemsets }})
{% for ids in holding | default([]) %}
  AND (a.id IN ({{ ids }}) OR b.id IN ({{ ids }}))
{% endfor %}
