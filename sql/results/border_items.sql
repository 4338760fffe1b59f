-- A row is a frequent item whose pairs a listing of the border needs.
{% if item %}
SELECT * FROM frequent WHERE id IN (SELECT id FROM {{ stored.items }} WHERE CAST(item AS VARCHAR) COLLATE "binary" = {{ item }})
{% elif first is not none %}
-- Pairs are listed in the order of their ids, so those of the first few items fill the listing.
SELECT * FROM frequent
QUALIFY sum(later) OVER (ORDER BY id ASC) - later < {{ first }} + (SELECT count(*) FROM {{ stored.itemsets }} WHERE len(ids) = 2)
{% else %}
SELECT * FROM frequent WHERE CASE WHEN (SELECT sum(later) FROM frequent) > {{ most }} THEN error({{ refusal }}) ELSE true END
{% endif %}
