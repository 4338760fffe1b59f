{% import "views/parts/consequents.sql" as consequent with context %}
-- A row is an itemset with one of its items moved to the consequent, if that meets the confidence threshold.
SELECT
    members.segment_id AS segment_id,
{% if spelled is true %}
    antecedents.items AS antecedent,
    [item] AS consequent,
    concat(antecedents.label, arrow) AS label,
{% endif %}
    antecedents.ids AS antecedent_ids,
    [id] AS consequent_ids,
    antecedents.key AS antecedent_key,
    singles.key AS consequent_key,
    members.count AS count,
    antecedents.count AS antecedent_count,
    singles.count AS consequent_count
FROM {{ members }} AS members
JOIN (
    SELECT id, item, key, sets.count AS count, concat(' => {', {% include "views/parts/item_label.sql" %}, '}') AS arrow
    FROM _toolkit_items
    JOIN {{ counts }} AS sets USING (key)
    WHERE {{ consequent.movable() }} AND {{ consequent.sought() }}
) AS singles USING (id)
JOIN {{ named }} AS antecedents ON antecedents.key = xor(members.key, singles.key)
WHERE antecedents.count <= most
