-- A row is a segment that has at least {{ k }} of the pairs, with the count of the one in that place.
SELECT segment_id, min(count)
FROM (
    SELECT segment_id, count
    FROM {{ pairs }}
    JOIN {{ dictionary }} USING (id)
    WHERE id > partner_id AND count > 2
    QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY count DESC) <= {{ k }}
)
GROUP BY segment_id
HAVING count(*) = {{ k }}
