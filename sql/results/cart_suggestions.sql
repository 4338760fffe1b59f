-- A row is an item that the cart lacks, with the best of the rules, all of which apply to the cart.
SELECT segment_id AS basket, row_number() OVER (PARTITION BY segment_id ORDER BY min(rule) ASC) AS rank, min(rule) AS rule
FROM {{ rules }}
GROUP BY segment_id, suggested
{% if limit %}
QUALIFY rank <= {{ limit }}
{% endif %}
