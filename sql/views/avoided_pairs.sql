-- A row is a pair that meets significantly less than expected.
SELECT
    pairs.*, [pairs.id, partner_id] AS ids, [pairs.id] AS antecedent_ids, [partner_id] AS consequent_ids,
    pairs.count / expected_count AS adjusted_lift, run.segment_id AS segment_id, segment
FROM {% include "views/parts/pairs.sql" %} AS pairs
JOIN _toolkit_items AS items ON items.id = pairs.id
JOIN _toolkit_run AS run ON run.segment_id = items.segment_id
WHERE pairs.count < expected_count
