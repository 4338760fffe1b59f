-- A row is a frequent item. From here on an item goes by its rank, rarest first: an itemset's first item
-- is then its rarest, which keeps the self-joins and the bit words small.
SELECT
    CAST(row_number() OVER (ORDER BY {% if targeted %}target DESC, {% endif %}count ASC, id ASC) AS INTEGER) AS item_1,
    id,
    key,
    segment_id,
    count,
    {% if targeted %}target{% else %}true{% endif %} AS leads  -- whether an itemset may start with it
FROM {{ item_counts }}
JOIN {{ dictionary }} USING (id)
WHERE count >= {{ min_count }}
