{% set by_category = partners and "category" in run.attributes %}
-- A row is an item that a basket lacks, with its rank among the basket's suggestions and the reason for it.
-- An item's score is half its support, plus the root of the sum of the squares of what each of the basket's items adds.
{% if by_category %}
-- Partners come first, and then the best sellers of the basket's own categories.
{% endif %}
WITH contents AS MATERIALIZED (
    SELECT * FROM {{ contents }} WHERE basket BETWEEN {{ first }} AND {{ last }}
),
{% if by_category %}
basket_categories AS MATERIALIZED (
    -- The categories of a basket's items.
    SELECT basket, contents.segment_id, category, count(*) AS held FROM contents JOIN {{ stored.items }} USING (id) GROUP BY ALL
),
{% endif %}
candidates AS (
    SELECT
        basket, partner_id AS id, sqrt(sum(excess * excess)) AS added,
        arg_max({'id': id, 'count': count, 'own_count': own_count}, (excess, -id)) AS strongest
    FROM (
{% if partners %}
        -- The 20 keeps two chance meetings of a rare item from counting for much.
        SELECT basket, id, partner_id, pairs.count, items.count AS own_count, (pairs.count - expected_count) / (own_count + 20) AS excess
        FROM contents
        JOIN {{ stored.pairs }} AS pairs USING (id)
        JOIN {{ stored.items }} AS items USING (id)
        WHERE rank IS NOT NULL
{% else %}
        SELECT 0 AS basket, 0 AS id, 0 AS partner_id, 0 AS count, 0 AS own_count, 0 AS excess WHERE false
{% endif %}
    )
    GROUP BY basket, partner_id
{% if limit %}
    UNION ALL
    -- Enough best sellers to fill the list, even if the basket holds some of them.
    SELECT basket, id, 0, NULL
    FROM (SELECT basket, segment_id, unnest(range(1, least({{ limit }} + count(*), (SELECT max(item_count) FROM {{ stored.run }})) + 1)) AS place FROM contents GROUP BY basket, segment_id)
    JOIN (
        SELECT id, segment_id, row_number() OVER (PARTITION BY segment_id ORDER BY count DESC, id ASC) AS place
        FROM (FROM {{ stored.items }}{% if not run.segmented %} ORDER BY count DESC, id ASC LIMIT {{ limit + longest }}{% endif %})
        QUALIFY place <= {{ limit + longest }}
    ) USING (segment_id, place)
{% if by_category %}
    UNION ALL
    SELECT basket, id, 0, NULL
    FROM basket_categories
    JOIN (
        SELECT id, segment_id, category, row_number() OVER (PARTITION BY segment_id, category ORDER BY count DESC, id ASC) AS place
        FROM {{ stored.items }}
        WHERE category IN (SELECT category FROM basket_categories)
    ) USING (segment_id, category)
    WHERE place <= {{ limit }} + held
{% endif %}
{% endif %}
)
SELECT
    basket,
    row_number() OVER (
        PARTITION BY basket
        ORDER BY {% if by_category %}strongest IS NULL ASC, strongest IS NULL AND held IS NULL ASC, {% endif %}CAST(items.count / baskets::DOUBLE / 2 + added AS FLOAT) DESC, id ASC
    ) AS rank,
    segment_id,
    CASE WHEN strongest IS NULL THEN [] ELSE [strongest.id] END AS antecedent_ids,
    [id] AS consequent_ids,
    coalesce(strongest.count, items.count) AS together,
    CAST(together AS DOUBLE) / coalesce(strongest.own_count, baskets) AS confidence,
    CAST(together AS DOUBLE) * baskets / (CAST(coalesce(strongest.own_count, baskets) AS DOUBLE) * items.count) AS lift,
    CASE WHEN strongest IS NULL THEN 'best seller' ELSE 'partner' END AS reason
FROM (SELECT basket, id, max(added) AS added, any_value(strongest) AS strongest FROM candidates GROUP BY basket, id)
ANTI JOIN contents USING (basket, id)
JOIN {{ stored.items }} AS items USING (id)
JOIN {{ stored.run }} USING (segment_id)
{% if by_category %}
LEFT JOIN basket_categories USING (basket, segment_id, category)
{% endif %}
{% if limit %}
QUALIFY rank <= {{ limit }}
{% endif %}
