{% import "views/parts/consequents.sql" as consequent with context %}
-- A row is an itemset with some of its items moved to the consequent, if that meets the confidence threshold.
WITH RECURSIVE splits AS (
    -- Move one item. The next one must have an id `below` it, so that no split is made twice.
    SELECT
        members.segment_id AS segment_id, members.key AS key, members.count AS count, most,
        xor(members.key, items.key) AS antecedent_key, 1 AS moved, {{ 2147483647 if moved is defined else sql("id") }} AS below
    FROM {{ members }} AS members
    JOIN _toolkit_items AS items USING (id)
    WHERE {{ consequent.movable() }} AND {{ consequent.sought() }}
    UNION ALL
    -- Moving an item cannot raise confidence, so only splits that meet it are taken further.
    SELECT members.segment_id, members.key, members.count, most, xor(antecedent_key, items.key), moved + 1, id
    FROM (
        SELECT splits.*, unnest(ids) AS id
        FROM splits
        JOIN {{ counts }} AS antecedents ON antecedents.key = antecedent_key
        WHERE antecedents.count <= most AND len(ids) > 1 AND ids[1] < below
          AND moved < {{ consequent.largest() }}
    ) AS members
    JOIN _toolkit_items AS items USING (id)
    WHERE {{ consequent.movable() }} AND id < below
)
SELECT
    splits.segment_id AS segment_id,
{% if spelled is true %}
    antecedents.items AS antecedent,
    consequents.items AS consequent,
    concat(antecedents.label, ' => ', consequents.label) AS label,
{% endif %}
    antecedents.ids AS antecedent_ids,
    consequents.ids AS consequent_ids,
    antecedents.key AS antecedent_key,
    consequents.key AS consequent_key,
    splits.count AS count,
    antecedents.count AS antecedent_count,
    consequents.count AS consequent_count
FROM splits
JOIN {{ named }} AS antecedents ON antecedents.key = antecedent_key
JOIN {{ named }} AS consequents ON consequents.key = xor(splits.key, antecedent_key)
WHERE antecedents.count <= most
