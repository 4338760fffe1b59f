-- A row is an item with the total of its amounts, and one of them that is no number, if there is any.
SELECT id, total, wrong
FROM (
    SELECT
        segment_id, item, avg(amount) * count(*) AS total,
        CAST(min(CASE WHEN isfinite(amount) THEN NULL ELSE given END) AS VARCHAR) AS wrong
    FROM (
        SELECT
            segment_id, item, {% if is_number %}value{% else %}nullif(trim(CAST(value AS VARCHAR)), ''){% endif %} AS given,
            TRY_CAST(given AS DOUBLE) AS amount
        FROM {{ rows }}
    )
    GROUP BY segment_id, item
)
JOIN {{ dictionary }} USING (segment_id, item)
