{% from "miners/apriori/extension.sql" import extension %}
-- A row is a candidate of {{ k }} items, as the ids of its subsets: `without_1` is the one without its first item.
WITH joined AS (
    -- Join: two frequent sets that differ only in their last item.
    SELECT a.id AS left_id, b.id AS right_id, b.last{{ checked | each(", a.without_{}") | joined("") }}
    FROM {{ level }} AS a
    JOIN {{ level }} AS b ON b.left_id = a.left_id AND b.last > a.last
    WHERE NOT a.perfect AND NOT b.perfect
),
frequent AS NOT MATERIALIZED (
    SELECT id, {{ extension(sql("left_id"), sql("last")) }} AS code FROM {{ level }} WHERE NOT implied
)
-- Prune: every other subset must be frequent too. Each is a subset of the left set, and then the new last item.
SELECT left_id, right_id{{ checked | each(", subset_{0}.id AS without_{0}") | joined("") }}
FROM joined
{% for i in checked %}
JOIN frequent AS subset_{{ i }} ON subset_{{ i }}.code = {{ extension(sql("without_%d" % i), sql("last")) }}
{% endfor %}
