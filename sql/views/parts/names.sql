{# The one row lists the items and their labels by id. #}
(SELECT list(item ORDER BY id ASC) AS all_items, list({% include "views/parts/item_label.sql" %} ORDER BY id ASC) AS labels FROM _toolkit_items)
