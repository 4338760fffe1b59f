SELECT * REPLACE (CAST(key AS HUGEINT) AS key){% if not segmented %}, 0 AS segment_id{% endif %} FROM {{ sets }}
