{% from "macros/evidence.sql" import evidence %}
{% import "report/figures.sql" as figures with context %}
-- A row is something that the report could show: a rule, an item's partner, an avoided pair or, where there are no rules,
-- an itemset. The items that it answers for are its `owners`.
{% if best %}
WITH best AS MATERIALIZED (FROM {{ best }})
{% endif %}
SELECT
    *,
    CASE WHEN kind = 'partner' THEN antecedent_ids ELSE list_concat(antecedent_ids, consequent_ids) END AS owners,
    coalesce(verdict IN ('best', 'significant'), false) AS is_real
FROM (
    -- Every column, for the parts below that lack some.
    SELECT
        '' AS kind, '' AS verdict, 0 AS rank, 0 AS antecedent_count, 0 AS consequent_count, 0::HUGEINT AS antecedent_key,
        0::HUGEINT AS consequent_key, 0::DOUBLE AS expected_count, 0 AS customers, 0::DOUBLE AS extra_value, false AS same_category
    WHERE false
    UNION ALL BY NAME
{% if rules %}
    -- Judging is costly, so until a rule is chosen, its evidence does not allow for basket size.
    SELECT
        'rule' AS kind, {{ figures.sides() }}, antecedent_count, consequent_count, antecedent_key, consequent_key,
        CAST(antecedent_count AS DOUBLE) * consequent_count / baskets AS expected_count,
        {{ evidence(sql("count"), sql("expected_count"), sql("least(antecedent_count, consequent_count)")) }} AS evidence
    FROM {{ rules }} AS rules
{% else %}
    SELECT
        'itemset' AS kind, segment_id, ids AS antecedent_ids, CAST([] AS INTEGER[]) AS consequent_ids, count,
        CASE WHEN len(ids) > 1 THEN count ELSE 0 END AS evidence
    FROM {{ itemsets }}
{% endif %}
{% if best %}
    ANTI JOIN best USING (antecedent_key, consequent_key)
    UNION ALL BY NAME
    SELECT 'rule' AS kind, {{ figures.sides() }}, {{ figures.judgement() }}, antecedent_count, consequent_count, verdict FROM best
{% endif %}
{% if partners %}
    UNION ALL BY NAME
    SELECT
        'partner' AS kind, {{ figures.sides() }}, {{ figures.judgement() }}, rank,
        CASE WHEN significant THEN 'significant' ELSE 'unproven' END AS verdict
    FROM {{ partners }}
    UNION ALL BY NAME
    SELECT 'avoided' AS kind, {{ figures.sides() }}, {{ figures.judgement() }}, 'significant' AS verdict FROM {{ avoided }}
{% endif %}
)
