{% from "macros/evidence.sql" import evidence, needed_evidence %}
{% from "macros/model.sql" import modelled %}
-- A row is a rule{% if only_significant %} that is significant{% endif %}, judged against baskets of the same size.
-- Every test asks whether X and Y go together among the baskets that hold R, which may be empty. They are expected
-- count(RX) count(RY) / count(R) times, corrected by the same ratio in the model of sizes. docs/evidence.md explains.
WITH padded AS (
    -- Sets with an item that excludes no basket, and so cannot earn its place. Dense data is mostly these.
    SELECT wholes.key AS key
    FROM (SELECT key, count, unnest(ids) AS id FROM {{ counts }} AS sets WHERE len(ids) > 1) AS wholes
    JOIN _toolkit_items AS items USING (id)
    JOIN {{ counts }} AS parts ON parts.key = xor(wholes.key, items.key) AND parts.count = wholes.count
),
candidates AS MATERIALIZED (
    SELECT
        splits.*,
        xor(antecedent_key, consequent_key) AS key,
{% if "customer" in run.attributes %}
        -- Scaling every test's evidence by customers over baskets is the same as needing that much more.
        whole.customers AS customers,
        whole.customers / CAST(splits.count AS DOUBLE) AS customer_share,
{% else %}
        CAST(NULL AS BIGINT) AS customers,
        1 AS customer_share,
{% endif %}
        {{ needed_evidence(sql("item_count"), sql("(len(antecedent_ids) + len(consequent_ids))")) }} / customer_share AS needed,
        antecedent_key NOT IN (SELECT key FROM padded) AND consequent_key NOT IN (SELECT key FROM padded) AS lean
    FROM {{ splits }} AS splits
{% if "customer" in run.attributes %}
    JOIN _toolkit_itemsets AS whole ON whole.key = xor(antecedent_key, consequent_key)
{% endif %}
{% if only_significant %}
    WHERE lean
{% endif %}
),
item_tests AS MATERIALIZED (
    -- Each item of a rule against the other side, given the rest of its own side.
    SELECT
        members.key AS key, antecedent_key, needed, members.count AS count, side AS rx, ry.key AS ry, r.key AS r,
        CAST(side_count AS DOUBLE) * ry.count / r.count AS unadjusted,
        least(side_count, ry.count) AS most
    FROM (
        SELECT *, unnest(side_ids) AS id
        FROM (
            SELECT
                key, antecedent_key, needed, count,
                unnest([antecedent_key, consequent_key]) AS side,
                unnest([antecedent_ids, consequent_ids]) AS side_ids,
                unnest([antecedent_count, consequent_count]) AS side_count
            FROM candidates
            WHERE lean
        ) AS sides
        WHERE len(side_ids) > 1
    ) AS members
    JOIN _toolkit_items AS items USING (id)
    JOIN {{ counts }} AS r ON r.key = xor(side, items.key)
    JOIN {{ counts }} AS ry ON ry.key = xor(members.key, items.key)
),
hopeful AS MATERIALIZED (
    -- An item must earn its place by the plain counts too. That leaves few rules for the model.
    SELECT key, antecedent_key, needed, list_concat(antecedent_ids, consequent_ids) AS ids
    FROM candidates
    ANTI JOIN (
        SELECT key, antecedent_key FROM item_tests WHERE {{ evidence(sql("count"), sql("unadjusted"), sql("most")) }} < needed
    ) AS failed USING (key, antecedent_key)
    WHERE lean
),
halves AS MATERIALIZED (
    -- Every split of their itemsets, once: the bits of a number choose the items of one side, never the last item.
    SELECT sets.key AS key, needed, bit_xor(items.key) AS x, xor(sets.key, x) AS y
    FROM (
        SELECT *, unnest(ids) AS id, generate_subscripts(ids, 1) - 1 AS place
        FROM (
            SELECT *, unnest(range(1, 1::BIGINT << (len(ids) - 1))) AS choice
            FROM (SELECT key, needed, any_value(ids) AS ids FROM hopeful GROUP BY key, needed) AS sets
        ) AS choices
    ) AS sets
    JOIN _toolkit_items AS items USING (id)
    WHERE (choice >> place) & 1 = 1
    GROUP BY sets.key, needed, choice
),
model AS MATERIALIZED (
    SELECT key, count, modelled
    FROM {{ counts }} AS sets
    JOIN ({% call modelled(sql("_toolkit_run"), sql("_toolkit_items")) %}
        SELECT key, ids FROM {{ counts }} AS sets
{% if only_significant %}
        WHERE key IN (SELECT unnest([key, x, y]) FROM halves)
{% endif %}
    {% endcall %}) AS modelled USING (key)
),
passing AS (
    SELECT key, antecedent_key
    FROM hopeful
    ANTI JOIN (
        SELECT halves.key AS key
        FROM halves
        JOIN model AS xy ON xy.key = halves.key
        JOIN model AS x ON x.key = halves.x
        JOIN model AS y ON y.key = halves.y
        WHERE {{ evidence(sql("xy.count"), sql("(xy.modelled * (x.count / x.modelled) * (y.count / y.modelled))"), sql("least(x.count, y.count)")) }} < needed
    ) AS weak_splits USING (key)
    ANTI JOIN (
        SELECT key, antecedent_key
        FROM (
            SELECT tests.*, unadjusted * (rxy.modelled / rx.modelled) * (r.modelled / ry.modelled) AS expected
            FROM item_tests AS tests
            JOIN model AS rxy ON rxy.key = tests.key
            JOIN model AS rx ON rx.key = tests.rx
            JOIN model AS ry ON ry.key = tests.ry
            JOIN model AS r ON r.key = tests.r
        ) AS tests
        WHERE {{ evidence(sql("count"), sql("expected"), sql("most")) }} < needed
    ) AS weak_items USING (key, antecedent_key)
)
SELECT
    candidates.* EXCLUDE (key, lean, needed),
    needed * customer_share AS needed,
    xy.modelled * (x.count / x.modelled) * (y.count / y.modelled) AS expected_count,
    {{ evidence(sql("xy.count"), sql("expected_count"), sql("least(x.count, y.count)")) }} * customer_share AS evidence,
    passing.key IS NOT NULL AS significant
FROM candidates
{% if not only_significant %}LEFT {% endif %}JOIN passing ON passing.key = candidates.key AND passing.antecedent_key = candidates.antecedent_key
JOIN model AS xy ON xy.key = candidates.key
JOIN model AS x ON x.key = candidates.antecedent_key
JOIN model AS y ON y.key = candidates.consequent_key
