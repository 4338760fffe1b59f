-- A row is one of those that meet the conditions, in item ids. Names can be long, so none is sorted or held
-- unless the conditions or the order need it.
{% set chosen %}
FROM {{ rows }} AS _rows
{% if conditions %}
WHERE {{ conditions | all_of }}
{% endif %}
{% endset %}
{% if varied %}
-- Of those, only a rule that is the first to name one of its items: the rest retell a story already told.
WITH ranked AS MATERIALIZED (
    SELECT * EXCLUDE ({{ spelled }}), row_number() OVER (ORDER BY {{ order }}) AS place {{ chosen }}
)
SELECT * EXCLUDE (place)
FROM ranked
WHERE place IN (
    SELECT min(place)
    FROM (SELECT place, unnest(list_concat(antecedent_ids, consequent_ids)) AS id FROM ranked)
    GROUP BY id
)
ORDER BY place ASC
{% else %}
SELECT * EXCLUDE ({{ spelled }}) {{ chosen }}{% if limit is not none %}ORDER BY {{ order }}{% endif %}

{% endif %}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
