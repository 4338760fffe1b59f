-- A row is a rule, in item ids: a split of an itemset that meets the confidence threshold.
-- Moving an item to the consequent cannot raise confidence, so only rules that passed are taken further.
{# A caller may ask for `one_item` in the consequent, and that it be one that a `cart` lacks. #}
WITH RECURSIVE splits AS (
    SELECT
        key AS key,
        count AS count,
        ids AS antecedent_ids,
        key AS antecedent_key,
        count AS antecedent_count,
        0 AS moved,
        0 AS last_moved
    FROM {{ itemsets }}
    WHERE len(ids) > 1
    UNION ALL
    SELECT moves.key, moves.count, counts.ids, counts.key, counts.count, moves.moved + 1, moves.id
    FROM (
        SELECT key, count, antecedent_key, moved, last_moved, unnest(antecedent_ids) AS id
        FROM splits
        WHERE len(antecedent_ids) > 1 AND antecedent_ids[-1] > last_moved
          AND moved < {% if one_item is true %}1{% else %}(SELECT coalesce(max(max_consequent), 2147483647) FROM _toolkit_run){% endif %}

    ) AS moves
    JOIN _toolkit_items AS items ON items.id = moves.id
    JOIN {{ counts }} AS counts ON counts.key = xor(moves.antecedent_key, items.key)
    WHERE moves.id > moves.last_moved{% if run.targeted %} AND items.target{% endif %}

{% if cart is defined %}
      AND moves.id NOT IN (SELECT id FROM {{ cart }})
{% endif %}
      AND CAST(moves.count AS HUGEINT) * (SELECT max(confidence_denominator) FROM _toolkit_run)
       >= CAST(counts.count AS HUGEINT) * (SELECT max(confidence_numerator) FROM _toolkit_run)
)
SELECT
    run.segment_id AS segment_id,
    run.segment AS segment,
    run.baskets AS baskets,
    run.item_count AS item_count,
    splits.antecedent_ids AS antecedent_ids,
    consequents.ids AS consequent_ids,
    splits.antecedent_key AS antecedent_key,
    consequents.key AS consequent_key,
    splits.count AS count,
    splits.antecedent_count AS antecedent_count,
    consequents.count AS consequent_count
FROM splits
JOIN {{ itemsets }} AS consequents ON consequents.key = xor(splits.key, splits.antecedent_key)
JOIN _toolkit_run AS run ON run.segment_id = consequents.segment_id
