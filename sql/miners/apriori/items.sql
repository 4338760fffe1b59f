-- A row is a frequent item. Sets take their items by rank, rarest first, which keeps the self-joins and the bits few.
SELECT
    CAST(row_number() OVER (ORDER BY {% if targeted %}target DESC, {% endif %}count ASC, id ASC) AS INTEGER) AS rank,
    id,
    key,
    segment_id,
    count,
    {% if targeted %}target{% else %}true{% endif %} AS leads  -- whether an itemset may start with it
FROM {{ item_counts }}
JOIN {{ dictionary }} USING (id)
WHERE count >= {{ min_count }}
