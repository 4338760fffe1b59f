SELECT {% if segmented %}list(min_count ORDER BY segment_id ASC){% else %}min_count{% endif %} FROM {{ thresholds }}
