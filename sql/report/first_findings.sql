{% import "report/figures.sql" as figures with context %}
-- A row is a finding that gets room, in the order of the page. A single item's true count stands with that item.
SELECT
    kind,
    antecedent_ids AS antecedent,
    consequent_ids AS consequent,
    count,
    CASE WHEN len(antecedent_ids) > 1 OR {{ estimated }} THEN antecedent_count END AS antecedent_count,
    CASE WHEN len(consequent_ids) > 1 OR {{ estimated }} THEN consequent_count END AS consequent_count,
    {{ figures.rounded(sql("expected_count")) }} AS expected,
    verdict,
    customers,
    {{ figures.rounded(sql("extra_value")) }} AS extra_value,
    same_category
FROM (SELECT *, count / CAST(antecedent_count AS DOUBLE) AS confidence FROM {{ held }}) AS held
ORDER BY
    segment_id ASC, kind ASC, CASE WHEN kind = 'partner' THEN (antecedent_ids[1], rank) END ASC,
    is_real DESC, {{ best_first }}, held.count DESC, antecedent_ids ASC, consequent_ids ASC
