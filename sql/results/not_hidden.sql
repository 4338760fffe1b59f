SELECT DISTINCT basket, segment_id, id FROM {{ dealt }} WHERE NOT hidden
