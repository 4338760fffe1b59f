{% from "macros/evidence.sql" import evidence, needed_evidence %}
-- A row is an itemset that may have a significant rule. Bounds on its evidence rule out most of a dense result.
WITH levels AS MATERIALIZED (
    -- The sides of a rule add up to its size, so the weaker of them has at most this strength.
    SELECT segment_id, size, strength, size <= least_size AS fits, {{ needed_evidence(sql("item_count"), sql("size")) }} AS needed
    FROM (
        SELECT a.size + b.size AS size, max(least(a.strength, b.strength)) AS strength
        FROM (SELECT size, max(strength) AS strength FROM sides GROUP BY size) AS a,
            (SELECT size, max(strength) AS strength FROM sides GROUP BY size) AS b
        GROUP BY 1
    ) AS strongest, (
        SELECT segment_id, item_count, min(largest) AS least_size
        FROM (SELECT segment_id, item_count, unnest(band_sizes) AS largest, unnest(band_baskets) AS held FROM _toolkit_run) AS bands
        WHERE held > 0
        GROUP BY segment_id, item_count
    ) AS segments
),
shares AS MATERIALIZED (
    -- In a set that `fits` every band, an item is expected with the rest at least as often as in its poorest band.
    SELECT id, key, items.count AS count, coalesce(share, 0) * (1 - 1e-9) AS share
    FROM _toolkit_items AS items
    LEFT JOIN (
        SELECT id, min(count / CAST(held AS DOUBLE)) AS share
        FROM (
            SELECT id, unnest(band_counts) AS count, unnest(band_baskets) AS held
            FROM _toolkit_items
            JOIN _toolkit_run USING (segment_id)
            WHERE band_counts IS NOT NULL
        ) AS cells
        WHERE held > 0
        GROUP BY id
    ) AS poorest USING (id)
),
strong AS MATERIALIZED (
    SELECT segment_id, key, ids, count, most, fits, needed
    FROM (
        -- Scaling every test's evidence by customers over baskets is the same as needing that much more.
        SELECT levels.segment_id AS segment_id, key, ids, count, most, fits, strength,
            needed{% if "customer" in run.attributes %} / (customers / CAST(count AS DOUBLE)){% endif %} AS needed
        FROM ({% include "views/parts/wholes.sql" %}) AS wholes
        JOIN levels ON levels.segment_id = wholes.segment_id AND levels.size = len(ids)
    ) AS sets, (SELECT list(share ORDER BY id ASC) AS by_id FROM shares) AS items
    WHERE count * least(strength, CASE WHEN fits THEN -ln(greatest(list_max(list_select(by_id, ids)), 1e-300)) END) >= needed
)
SELECT segment_id, key, ids, count, most, needed
FROM strong
ANTI JOIN (
    SELECT members.key AS key
    FROM (SELECT key, count, needed, unnest(ids) AS id FROM strong WHERE fits) AS members
    JOIN shares AS items USING (id)
    JOIN {{ counts }} AS rest ON rest.key = xor(members.key, items.key)
    WHERE {{ evidence(sql("members.count"), sql("(rest.count * share)"), sql("least(rest.count, items.count)")) }} < needed
) AS weak USING (key)
