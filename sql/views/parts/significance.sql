{% from "macros/lists.sql" import without %}
{% from "macros/fisher.sql" import log_chance, log_p_values %}
-- A row is a rule{% if only_significant %} that is significant{% endif %}, with its p value.
WITH critical AS (
    -- The 5% is shared among sizes: half for two items, a quarter for three, and so on. Within a size it is
    -- shared among all the splits that the segment's items could form.
    SELECT
        segment_id,
        size,
        ln(0.05) - (size - 1) * ln(2) - ln(pow(2, size) - 2)
            - lgamma(items + 1) + lgamma(size + 1) + lgamma(items - size + 1) AS log_level
    FROM (
        SELECT segment_id, count(*) AS items, unnest(range(2, least(count(*), 64) + 1)) AS size
        FROM _toolkit_items
        GROUP BY segment_id
    ) AS sizes
),
padded AS MATERIALIZED (
    -- Sets with an item that excludes no basket, and so cannot earn its place. Dense data is mostly these.
    SELECT DISTINCT wholes.ids AS ids
    FROM (SELECT ids, count, generate_subscripts(ids, 1) AS position FROM {{ counts }} AS sets WHERE len(ids) > 1) AS wholes
    JOIN {{ counts }} AS parts ON parts.count = wholes.count AND parts.ids = {% call without() %}wholes.ids{% endcall %}

),
tested AS MATERIALIZED (
    -- A p value is at least the chance of the table itself, which rules out most without a sum.
    SELECT
        *,
        antecedent_ids NOT IN (SELECT ids FROM padded)
            AND consequent_ids NOT IN (SELECT ids FROM padded)
            AND CAST(xy AS DOUBLE) * n > CAST(x AS DOUBLE) * y
            AND {% call log_chance() %}xy{% endcall %} <= log_level AS hopeful
    FROM (
        SELECT
            splits.*,
            row_number() OVER () AS rule,
            critical.log_level AS log_level,
            count AS xy,
            least(antecedent_count, consequent_count) AS x,
            greatest(antecedent_count, consequent_count) AS y,
            baskets AS n
        FROM {{ splits }} AS splits
        JOIN critical
            ON critical.segment_id = splits.segment_id AND critical.size = len(antecedent_ids) + len(consequent_ids)
    ) AS tables
{% if only_significant %}
    WHERE hopeful
{% endif %}
),
sides AS (
    SELECT rule, log_level, xy, side, other, x, generate_subscripts(side, 1) AS position
    FROM (
        SELECT
            rule, log_level, xy,
            unnest([antecedent_ids, consequent_ids]) AS side,
            unnest([consequent_ids, antecedent_ids]) AS other,
            unnest([antecedent_count, consequent_count]) AS x
        FROM tested
        WHERE hopeful
    ) AS both_ways
    WHERE len(side) > 1
),
item_tests AS MATERIALIZED (
    -- An item earns its place if, among the baskets with the rest of its side, it goes with the other side.
    SELECT rule, log_level, xy, x, with_other.count AS y, alone.count AS n
    FROM (SELECT *, {% call without() %}side{% endcall %} AS rest FROM sides) AS rests
    JOIN {{ counts }} AS alone ON alone.ids = rests.rest
    JOIN {{ counts }} AS with_other ON with_other.ids = list_sort(list_concat(rests.rest, rests.other), 'ASC')
),
hopeless AS MATERIALIZED (
    SELECT rule
    FROM item_tests
    WHERE CAST(xy AS DOUBLE) * n <= CAST(x AS DOUBLE) * y OR {% call log_chance() %}xy{% endcall %} > log_level
),
close_calls AS MATERIALIZED (
    SELECT * FROM item_tests ANTI JOIN hopeless USING (rule)
),
reported AS (
    SELECT * FROM tested{% if only_significant %} ANTI JOIN hopeless USING (rule){% endif %}

),
p_values AS MATERIALIZED (
    {% call log_p_values() %}(SELECT xy, x, y, n FROM reported UNION ALL SELECT xy, x, y, n FROM close_calls){% endcall %}

),
failed AS (
    SELECT rule FROM hopeless
    UNION ALL
    SELECT rule FROM close_calls JOIN p_values USING (xy, x, y, n) WHERE log_p > log_level
)
SELECT
    reported.* EXCLUDE (rule, log_level, xy, x, y, n, hopeful),
    coalesce(log_p, 0) AS log_p_value,  -- no tail: the overlap could not have been smaller
    exp(log_p_value) AS p_value,
    hopeful AND log_p_value <= log_level AND rule NOT IN (SELECT rule FROM failed) AS significant
FROM reported
LEFT JOIN p_values USING (xy, x, y, n)
{% if only_significant %}
WHERE significant
{% endif %}
