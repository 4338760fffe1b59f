-- A row is an item that meets the threshold, with its count in each band.
SELECT id, [{{ range(1, bands + 1) | each("coalesce(max(count) FILTER (band = {}), 0)") | joined(",\n    ") }}] AS band_counts
FROM {{ band_counts }}
GROUP BY segment_id, id
HAVING sum(count) >= {{ min_count }}
