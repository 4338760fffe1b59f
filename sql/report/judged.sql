{% import "report/figures.sql" as figures with context %}
-- A row is a chosen finding. Every rule now has its verdict, and figures that allow for basket size.
SELECT * FROM {{ chosen }} WHERE verdict IS NOT NULL
UNION ALL BY NAME
SELECT chosen.* EXCLUDE (expected_count, evidence, customers, extra_value, verdict), quality.* EXCLUDE (antecedent_key, consequent_key)
FROM {{ chosen }} AS chosen
JOIN (SELECT antecedent_key, consequent_key, {{ figures.judgement() }}, verdict FROM {{ quality }}) AS quality
    USING (antecedent_key, consequent_key)
