DELETE FROM {{ sets }} WHERE count < {{ min_count }}
