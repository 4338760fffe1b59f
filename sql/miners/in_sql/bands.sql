-- A row is a segment, with its bands. A band's weight turns the product of two items' counts into the number of times
-- that they are expected to meet, such that all pairs together are expected as often as they occur.
WITH totals AS (
    SELECT segment_id, band, count(*) AS baskets, sum(size) AS lines, sum(size * (size - 1)) AS meetings
    FROM {{ basket_bands }}
    GROUP BY ALL
),
squares AS (
    SELECT segment_id, band, sum(count * count) AS squares FROM {{ band_counts }} GROUP BY ALL
)
SELECT
    segment_id,
    {{ largest }} AS band_sizes,
    list(coalesce(baskets, 0) ORDER BY band ASC) AS band_baskets,
    list(coalesce(CAST(meetings AS DOUBLE) / nullif(lines * lines - squares, 0), 0) ORDER BY band ASC) AS band_weights
FROM (SELECT segment_id, unnest(range(1, len({{ largest }}) + 1)) AS band FROM {{ segments or sql("(SELECT 0 AS segment_id)") }})
LEFT JOIN totals USING (segment_id, band)
LEFT JOIN squares USING (segment_id, band)
GROUP BY segment_id
