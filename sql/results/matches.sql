-- A row is an item that a basket lacks, with the best rule that suggests it.
-- Antecedents are matched an item at a time, so the work follows the matches, not baskets times rules.
WITH RECURSIVE contents AS MATERIALIZED (
    SELECT basket, id FROM {{ contents }} WHERE id > 0 AND basket BETWEEN {{ first }} AND {{ last }}
),
matches AS (
    SELECT basket, node, id AS last FROM contents JOIN {{ prefixes }} USING (id) WHERE parent = 0
    UNION ALL
    SELECT longer.basket, prefixes.node, longer.id
    FROM (
        SELECT basket, node, id
        FROM matches
        JOIN contents USING (basket)
        WHERE id > last AND node IN (SELECT parent FROM {{ prefixes }})
    ) AS longer
    JOIN {{ prefixes }} AS prefixes ON prefixes.parent = longer.node AND prefixes.id = longer.id
),
best AS (
    SELECT basket, suggested AS id, min(rule) AS rule
    FROM matches
    JOIN (SELECT node, suggested, rule FROM {{ rules }} JOIN {{ prefixes }} ON ids = antecedent_ids) USING (node)
    GROUP BY basket, suggested
)
SELECT basket, generate_subscripts(rules, 1) AS rank, unnest(rules) AS rule
FROM (
    SELECT basket, {% if limit %}min(rule, {{ limit }}){% else %}list_sort(list(rule), 'ASC'){% endif %} AS rules
    FROM best
    ANTI JOIN contents USING (basket, id)
    GROUP BY basket
)
