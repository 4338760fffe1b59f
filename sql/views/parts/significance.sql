{% from "macros/evidence.sql" import evidence, needed_evidence %}
{% from "macros/model.sql" import modelled %}
-- A row is a rule{% if only_significant %} that is significant{% endif %}, judged against baskets of the same size.
-- Every test asks whether X and Y go together among the baskets that hold R, which may be empty. They are expected
-- count(RX) count(RY) / count(R) times, corrected by the same ratio in the model of sizes. docs/evidence.md explains.
WITH RECURSIVE sides AS (
    {% include "views/parts/sides.sql" %}
),
promising AS MATERIALIZED (
    {% include "views/parts/promising.sql" %}
),
lean AS MATERIALIZED (
    {% include "views/parts/lean_splits.sql" %}
),
item_tests AS MATERIALIZED (
    -- Each item of a rule against the other side, given the rest of its own side.
    SELECT
        split, halves.key AS key, needed, halves.count AS count, rx, ry.key AS ry, r,
        kept_share * ry.count AS unadjusted, least(rx_count, ry.count) AS most
    FROM (SELECT split, key, count, needed, unnest([x, y]) AS rx FROM lean) AS halves
    JOIN (
        SELECT members.key AS rx, members.count AS rx_count, r.key AS r, members.count / CAST(r.count AS DOUBLE) AS kept_share
        FROM (SELECT key, count, unnest(ids) AS id FROM sides WHERE size > 1) AS members
        JOIN _toolkit_items AS items USING (id)
        JOIN sides AS r ON r.key = xor(members.key, items.key)
    ) AS members USING (rx)
    JOIN {{ counts }} AS ry ON ry.key = xor(halves.key, xor(rx, r))
),
hopeful AS MATERIALIZED (
    -- An item must earn its place by the plain counts too. That leaves few rules for the model.
    SELECT *
    FROM lean
    ANTI JOIN (
        SELECT split FROM item_tests WHERE {{ evidence(sql("count"), sql("unadjusted"), sql("most")) }} < needed
    ) AS failed USING (split)
),
halves AS MATERIALIZED (
    -- Every split of their itemsets, once: the bits of a number choose the items of one side, never the last item.
    SELECT sets.key AS key, any_value(needed) AS needed, bit_xor(items.key) AS x, xor(sets.key, x) AS y
    FROM (
        SELECT key, needed, choice, unnest(ids) AS id, generate_subscripts(ids, 1) - 1 AS place
        FROM (
            SELECT key, needed, ids, unnest(range(1, 1::BIGINT << (len(ids) - 1))) AS choice
            FROM promising
            SEMI JOIN hopeful USING (key)
        ) AS choices
    ) AS sets
    JOIN _toolkit_items AS items USING (id)
    WHERE (choice >> place) & 1 = 1
    GROUP BY sets.key, choice
),
{% if not only_significant %}
splits AS MATERIALIZED ({% include "views/parts/splits.sql" %}),
{% endif %}
model AS MATERIALIZED (
    SELECT key, count, modelled
    FROM {{ counts }} AS sets
    JOIN ({% call modelled(sql("_toolkit_run"), sql("_toolkit_items")) %}
        SELECT key, ids FROM {{ counts }} AS sets
        WHERE key IN (
            SELECT unnest([key, x, y]) FROM halves
{% if not only_significant %}
            UNION ALL SELECT unnest([antecedent_key, consequent_key, xor(antecedent_key, consequent_key)]) FROM splits
{% endif %}
        )
    {% endcall %}) AS modelled USING (key)
),
strong_splits AS MATERIALIZED (
    SELECT *
    FROM hopeful
    ANTI JOIN (
        SELECT halves.key AS key
        FROM halves
        JOIN model AS xy ON xy.key = halves.key
        JOIN model AS x ON x.key = halves.x
        JOIN model AS y ON y.key = halves.y
        WHERE {{ evidence(sql("xy.count"), sql("(xy.modelled * (x.count / x.modelled) * (y.count / y.modelled))"), sql("least(x.count, y.count)")) }} < needed
    ) AS weak_splits USING (key)
),
passing AS MATERIALIZED (
    SELECT segment_id, count, most, unnest([x, y]) AS x, unnest([y, x]) AS y
    FROM strong_splits
    ANTI JOIN (
        SELECT split
        FROM (
            SELECT tests.*, unadjusted * (rxy.modelled / rx.modelled) * (r.modelled / ry.modelled) AS expected
            FROM (SELECT * FROM item_tests SEMI JOIN strong_splits USING (split)) AS tests
            JOIN model AS rxy ON rxy.key = tests.key
            JOIN model AS rx ON rx.key = tests.rx
            JOIN model AS ry ON ry.key = tests.ry
            JOIN model AS r ON r.key = tests.r
        ) AS tests
        WHERE {{ evidence(sql("count"), sql("expected"), sql("most")) }} < needed
    ) AS weak_items USING (split)
)
SELECT
    splits.*,
{% if "customer" in run.attributes %}
    whole.customers AS customers,
    whole.customers / CAST(splits.count AS DOUBLE) AS customer_share,
{% else %}
    CAST(NULL AS BIGINT) AS customers,
    1 AS customer_share,
{% endif %}
    {{ needed_evidence(sql("item_count"), sql("(len(antecedent_ids) + len(consequent_ids))")) }} AS needed,
    xy.modelled * (x.count / x.modelled) * (y.count / y.modelled) AS expected_count,
    {{ evidence(sql("xy.count"), sql("expected_count"), sql("least(x.count, y.count)")) }} * customer_share AS evidence,
    {{ sql("true" if only_significant else "passing.x IS NOT NULL") }} AS significant
{% if only_significant %}
FROM ({% include "views/parts/directions.sql" %}) AS splits
{% else %}
FROM splits
LEFT JOIN passing ON passing.x = antecedent_key AND passing.y = consequent_key
{% endif %}
{% if "customer" in run.attributes %}
JOIN _toolkit_itemsets AS whole ON whole.key = xor(antecedent_key, consequent_key)
{% endif %}
JOIN model AS xy ON xy.key = xor(antecedent_key, consequent_key)
JOIN model AS x ON x.key = antecedent_key
JOIN model AS y ON y.key = consequent_key
