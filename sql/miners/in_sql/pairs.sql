{% from "macros/evidence.sql" import divergence, evidence %}
-- A row is an item with one of its partners, or a pair that meets significantly less than expected.
WITH weighted AS (
    -- To be safe, a pair is expected by the higher of a band's two weights when it seems too common, and by the lower
    -- when it seems too rare. The first band, of single items, holds no pair.
    SELECT
        id, segment_id, count, needed, len(list_filter(band_sizes, lambda size: size <= {{ ordinary }})) AS ordinary_bands,
        CAST(band_counts AS DOUBLE[]) AS counts,
        list_transform(band_counts, lambda n, band: n * greatest(band_weights[band], CAST(band > 1 AS DOUBLE) / greatest(band_baskets[band], 1))) AS high,
        list_transform(band_counts, lambda n, band: n * least(band_weights[band], 1.0 / greatest(band_baskets[band], 1))) AS low
    FROM {{ profile.items }}
    JOIN {{ item_counts }} USING (id)
    JOIN {{ dictionary }} USING (id)
    JOIN {{ profile.bands }} USING (segment_id)
    JOIN ({% include "miners/pair_levels.sql" %}) USING (segment_id)
),
items AS MATERIALIZED (
    -- Giants aside, no pair is expected more often than the product of its items' norms.
    SELECT *, sqrt(list_inner_product(low[:ordinary_bands], counts[:ordinary_bands])) AS norm, count * (1 - exp(-needed / count)) AS fewest_expected
    FROM weighted
),
contents AS MATERIALIZED (
    SELECT basket, id, size > {{ ordinary }} AS giant
    FROM {{ basket_items }}
    JOIN {{ basket_bands }} USING (basket)
    SEMI JOIN items USING (id)
),
could_avoid AS MATERIALIZED (
    -- Pairs that are expected often enough for never meeting to be significant.
    SELECT least(a.id, b.id) AS id, greatest(a.id, b.id) AS partner_id
    FROM (FROM items QUALIFY norm * max(norm) OVER (PARTITION BY segment_id) >= fewest_expected) AS a
    JOIN items AS b ON b.segment_id = a.segment_id AND (b.count, b.id) > (a.count, a.id) AND a.norm * b.norm >= a.fewest_expected
),
ordinary AS (
    SELECT a.id, b.id AS partner_id, count(*) AS count
    FROM contents AS a
    JOIN contents AS b ON b.basket = a.basket AND b.id > a.id
    WHERE NOT a.giant AND NOT b.giant
    GROUP BY ALL
),
{% if giants %}
giants AS (
    SELECT id, list(basket) AS baskets FROM contents WHERE giant GROUP BY id
),
counted AS MATERIALIZED (
    SELECT pairs.id, partner_id, count + coalesce(len(list_intersect(a.baskets, b.baskets)), 0) AS count, count > 0 AS met
    FROM (SELECT id, partner_id, coalesce(count, 0) AS count FROM ordinary FULL JOIN could_avoid USING (id, partner_id)) AS pairs
    LEFT JOIN giants AS a ON a.id = pairs.id
    LEFT JOIN giants AS b ON b.id = partner_id
),
{% else %}
counted AS MATERIALIZED (
    SELECT *, true AS met FROM ordinary
),
{% endif %}
attracted AS (
    SELECT
        pairs.id, partner_id, pairs.count, a.count AS first_count, b.count AS second_count, a.needed,
        list_inner_product(a.high, b.counts) AS expected_count,
        {{ evidence(sql("pairs.count"), sql("expected_count"), sql("least(a.count, b.count)")) }} AS evidence
    FROM counted AS pairs
    JOIN items AS a ON a.id = pairs.id
    JOIN items AS b ON b.id = partner_id
    WHERE met AND pairs.count > 1 AND evidence > 0
),
ranked AS (
    -- Evidence is ranked as a FLOAT, so that rounding breaks no ties.
    SELECT *, row_number() OVER (PARTITION BY id ORDER BY CAST(evidence AS FLOAT) DESC, count DESC, partner_id ASC) AS place
    FROM (
        SELECT
            unnest([id, partner_id]) AS id, unnest([partner_id, id]) AS partner_id, unnest([first_count, second_count]) AS own_count,
            count, expected_count, evidence, needed
        FROM attracted
    )
),
avoided AS (
    SELECT
        pairs.id, partner_id, coalesce(counted.count, 0) AS together, a.needed,
        list_inner_product(a.low, b.counts) AS expected_count,
        {{ divergence(sql("together"), sql("expected_count"), sql("least(a.count, b.count)")) }} AS evidence
    FROM could_avoid AS pairs
    LEFT JOIN counted USING (id, partner_id)
    JOIN items AS a ON a.id = pairs.id
    JOIN items AS b ON b.id = pairs.partner_id
)
SELECT id, partner_id, CASE WHEN place <= {{ partners }} THEN place END AS rank, count, expected_count, evidence
FROM ranked
WHERE place <= {{ partners }} OR (evidence >= needed AND count >= own_count * {{ confidence }})
UNION ALL
SELECT id, partner_id, NULL, together, expected_count, evidence
FROM avoided
WHERE together < expected_count AND evidence >= needed
