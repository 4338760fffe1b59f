-- A row is an item: its segment, whether it is a target, and the low and the high word of its key.
SELECT id, segment_id, CAST(target AS INTEGER), CAST(key & 18446744073709551615 AS UBIGINT), CAST(key >> 64 AS UBIGINT)
FROM {{ dictionary }}
