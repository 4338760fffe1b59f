-- A row is an item and its partner, spelled out.
SELECT pairs.*, a.item AS item, b.item AS partner, a.label AS item_label, b.label AS partner_label
FROM {{ rows }} AS pairs
JOIN _toolkit_items AS a ON a.id = pairs.id
JOIN _toolkit_items AS b ON b.id = pairs.partner_id
