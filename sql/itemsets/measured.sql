-- A row is a set in item ids, with its segment and measures.
SELECT
    sets.*,
{% if counted %}
    CAST(len(ids) AS INTEGER) AS size,
    CAST(count AS DOUBLE) / baskets AS support,
{% endif %}
    segment
FROM {{ sets }} AS sets
JOIN _toolkit_run USING (segment_id)
