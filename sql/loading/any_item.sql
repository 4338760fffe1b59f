-- The row, if any, shows that some basket holds an item.
SELECT 1
FROM {% if listed %}(SELECT unnest({{ listed }}) AS item FROM ({{ rows }})){% else %}({{ rows }}){% endif %}

WHERE {{ item }} IS NOT NULL
LIMIT 1
