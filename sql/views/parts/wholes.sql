{# A caller may ask for those that hold an item of each table in `holding`. #}
-- A row is an itemset to split. A rule of it meets the confidence if its antecedent is in at most `most` baskets.
SELECT
    sets.*,
    CAST(least(
        CAST(sets.count AS HUGEINT) * confidence_denominator // nullif(confidence_numerator, 0), 9223372036854775807
    ) AS BIGINT) AS most
FROM {{ itemsets }} AS sets
JOIN _toolkit_run AS run ON run.segment_id = sets.segment_id
{% for ids in holding | default([]) %}
SEMI JOIN (SELECT segment_id, id FROM _toolkit_items WHERE id IN ({{ ids }})) AS held_{{ loop.index }}
    ON held_{{ loop.index }}.segment_id = sets.segment_id AND list_contains(ids, held_{{ loop.index }}.id)
{% endfor %}
WHERE len(ids) > 1
