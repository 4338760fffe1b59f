-- A row is a pair, with its evidence scaled by customers over baskets. An avoided pair may have no baskets, so it takes
-- the lower of that share among its two items.
WITH items AS MATERIALIZED (
    SELECT id, key, needed, 1 - coalesce(repeats, 0) / CAST(count AS DOUBLE) AS share
    FROM {{ items }}
    LEFT JOIN {{ repeats }} USING (key)
    JOIN ({% include "miners/pair_levels.sql" %}) USING (segment_id)
),
scaled AS (
    SELECT
        pairs.*, a.needed, count - coalesce(repeats, 0) AS customers,
        evidence * if(count < expected_count, least(a.share, b.share), customers / CAST(count AS DOUBLE)) AS scaled
    FROM {{ pairs }} AS pairs
    JOIN items AS a ON a.id = pairs.id
    JOIN items AS b ON b.id = partner_id
    LEFT JOIN {{ repeats }} AS repeats ON repeats.key = xor(a.key, b.key)
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY id ORDER BY rank IS NULL ASC, CAST(scaled AS FLOAT) DESC, count DESC, partner_id ASC) AS place
    FROM scaled
)
SELECT id, partner_id, if(rank IS NOT NULL AND place <= {{ partners }}, place, NULL) AS rank, count, expected_count, scaled AS evidence, customers
FROM ranked
WHERE (rank IS NOT NULL AND place <= {{ partners }}) OR scaled >= needed
