-- A row is an item of a segment that is among its most frequent, or that the report names.
SELECT segment_id, id, coalesce(label, CAST(item AS VARCHAR)) AS text, CAST(item AS VARCHAR), count
FROM {{ stored.items }}
WHERE segment_id IN ({{ segments }})
QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY count DESC, id ASC) <= {{ most }}
    OR id IN (SELECT unnest(CAST({{ named }} AS INTEGER[])))
ORDER BY count DESC, id ASC
