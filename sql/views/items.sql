-- A row is an item, frequent or not.
SELECT
    run.segment AS segment,
    items.item AS item,
    items.label AS label,
    items.category AS category,
    items.value AS value,
    items.count AS count,
    CAST(items.count AS DOUBLE) / run.baskets AS support
FROM _toolkit_items AS items
JOIN _toolkit_run AS run USING (segment_id)
