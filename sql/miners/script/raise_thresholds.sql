-- Raise each threshold to the count of the itemset in place {{ top }} so far{% if most %}, or above it if its ties are too many{% endif %}.
UPDATE {{ thresholds }} AS thresholds
SET min_count = kth + CAST(tied AS INTEGER), above_ties = tied
FROM (
    SELECT
        segment_id,
        max(count) FILTER (place = {{ top }}) AS kth,
        {% if most %}coalesce(max(count) FILTER (place = {{ most + 1 }}) = kth, false){% else %}false{% endif %} AS tied
    FROM (SELECT *, row_number() OVER (PARTITION BY segment_id ORDER BY count DESC) AS place FROM {{ itemsets }} WHERE len(ids) > 1)
    GROUP BY segment_id
) AS leaders
WHERE leaders.segment_id = thresholds.segment_id AND kth IS NOT NULL
