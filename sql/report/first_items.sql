{% import "report/figures.sql" as figures with context %}
-- A row is an item that a finding names, or one of `spare` others: first the best sellers of every segment, then those
-- whose findings got no room, then the rest.
WITH named AS (
    SELECT DISTINCT unnest(list_concat(antecedent_ids, consequent_ids)) AS id FROM {{ held }}
),
items AS (
    SELECT
        *,
        id IN (FROM named) AS is_named,
        row_number() OVER (PARTITION BY segment_id ORDER BY count DESC, id ASC) AS sales_rank
    FROM {{ stored.items }}
    LEFT JOIN ({% with by_item = true %}{% include "report/left_out.sql" %}{% endwith %}) AS left_out USING (id)
    WHERE segment_id IN ({{ segments | commas }})
)
SELECT
    id, segment_id AS segment, CAST(item AS VARCHAR) AS item, label, category, count, {{ figures.rounded(sql("value")) }} AS value,
    rules_left_out, best_left_out, partners_left_out, avoided_left_out,
    id IN (SELECT unnest(ids) FROM {{ unseen }}) AS has_unseen
FROM items
QUALIFY is_named OR row_number() OVER (
    PARTITION BY is_named
    ORDER BY least(sales_rank, {{ charted + 1 }}) ASC, coalesce(rules_left_out, partners_left_out) IS NULL ASC, count DESC, id ASC
) <= {{ spare }}
ORDER BY id ASC
