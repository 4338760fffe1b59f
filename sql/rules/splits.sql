{% from "lists.sql" import without %}
-- A row is a rule, in item ids: a split of an itemset that meets the confidence threshold.
-- Moving an item to the consequent cannot raise confidence, so only rules that passed are taken further.
WITH RECURSIVE splits AS (
    SELECT
        ids AS antecedent_ids,
        CAST([] AS INTEGER[]) AS consequent_ids,
        0 AS last_moved,
        count AS count,
        count AS antecedent_count
    FROM {{ itemsets }}
    WHERE len(ids) > 1
    UNION ALL
    SELECT counts.ids, list_append(moves.consequent_ids, moves.moved), moves.moved, moves.count, counts.count
    FROM (
        SELECT *, generate_subscripts(antecedent_ids, 1) AS position, unnest(antecedent_ids) AS moved
        FROM splits
        WHERE len(antecedent_ids) > 1 AND antecedent_ids[-1] > last_moved
          AND len(consequent_ids) < {% if one_item %}1{% else %}(SELECT coalesce(max(max_consequent), 2147483647) FROM _toolkit_run){% endif %}

    ) AS moves
    JOIN {{ counts }} AS counts
        ON counts.ids = {% call without() %}antecedent_ids{% endcall %}

    WHERE moves.moved > moves.last_moved
{% if cart %}
      AND moves.moved NOT IN (SELECT id FROM {{ cart }})
{% endif %}
{% if targeted %}
      AND moves.moved IN (SELECT id FROM _toolkit_items WHERE target)
{% endif %}
      AND CAST(moves.count AS HUGEINT) * (SELECT max(confidence_denominator) FROM _toolkit_run)
       >= CAST(counts.count AS HUGEINT) * (SELECT max(confidence_numerator) FROM _toolkit_run)
)
SELECT
    run.segment_id AS segment_id,
    run.segment AS segment,
    run.baskets AS baskets,
    splits.antecedent_ids AS antecedent_ids,
    splits.consequent_ids AS consequent_ids,
    splits.count AS count,
    splits.antecedent_count AS antecedent_count,
    consequents.count AS consequent_count
FROM splits
JOIN {{ itemsets }} AS consequents ON consequents.ids = splits.consequent_ids
JOIN _toolkit_run AS run ON run.segment_id = consequents.segment_id
WHERE splits.last_moved > 0
