{% import "views/parts/consequents.sql" as consequent with context %}
-- A row is a significant split, read in a direction that the run's thresholds and the caller allow.
SELECT
    run.segment_id AS segment_id, segment, baskets, item_count,
    x.ids AS antecedent_ids, y.ids AS consequent_ids, x.key AS antecedent_key, y.key AS consequent_key,
    passing.count AS count, x.count AS antecedent_count, y.count AS consequent_count
FROM passing
JOIN sides AS x ON x.key = passing.x
JOIN sides AS y ON y.key = passing.y
JOIN _toolkit_run AS run ON run.segment_id = passing.segment_id
WHERE x.count <= most AND y.size <= {{ consequent.largest() }}
{% if run.targeted or kept is defined or moved is defined %}
  AND y.key IN (
    SELECT sides.key
    FROM (SELECT key, unnest(ids) AS id FROM sides) AS sides
    JOIN _toolkit_items USING (id)
    GROUP BY sides.key
    HAVING bool_and({{ consequent.movable() }}) AND bool_or({{ consequent.sought() }})
  )
{% endif %}
