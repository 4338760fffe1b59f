-- A row is an item that meets the threshold, with its count in each band.
SELECT id, list_transform(range(1, len({{ largest }}) + 1), lambda band: coalesce(counts[list_position(bands, band)], 0)) AS band_counts
FROM (
    SELECT id, list(band) AS bands, list(count) AS counts
    FROM {{ band_counts }}
    GROUP BY segment_id, id
    HAVING sum(count) >= {{ min_count }}
)
