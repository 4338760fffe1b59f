{% from "macros/evidence.sql" import needed_evidence %}
-- A row is an item with one of its strongest partners.
SELECT
    pairs.*,
    [a.id] AS antecedent_ids,
    [b.id] AS consequent_ids,
    run.segment_id AS segment_id,
    run.segment AS segment,
    a.count AS own_count,
    CAST(pairs.count AS DOUBLE) / a.count AS confidence,
    CAST(pairs.count AS DOUBLE) * run.baskets / (CAST(a.count AS DOUBLE) * b.count) AS lift,
    pairs.count / expected_count AS adjusted_lift,
    evidence >= {{ needed_evidence(sql("run.item_count"), 2) }} AS significant
FROM {% include "views/parts/pairs.sql" %} AS pairs
JOIN _toolkit_items AS a ON a.id = pairs.id
JOIN _toolkit_items AS b ON b.id = pairs.partner_id
JOIN _toolkit_run AS run ON run.segment_id = a.segment_id
WHERE rank IS NOT NULL
