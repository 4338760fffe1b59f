-- A row is a set of three or more items that is not among the itemsets, while all its immediate subsets are.
-- This is Apriori's join and prune, on all levels at once. Ranking the items rarest first keeps it small.
WITH ranked AS MATERIALIZED (
    SELECT id, target, CAST(row_number() OVER (ORDER BY target DESC, count ASC, id ASC) AS INTEGER) AS rank
    FROM ({{ items }}) AS items
),
sets AS MATERIALIZED (
    SELECT list_sort(list_select((SELECT list(rank ORDER BY id ASC) FROM ranked), ids), 'ASC') AS ranks
    FROM {{ itemsets }}
    WHERE len(ids) > 1
),
split AS MATERIALIZED (
    SELECT list_slice(ranks, 1, len(ranks) - 1) AS prefix, ranks[-1] AS last
    FROM sets
    WHERE len(ranks) < {{ max_size }}
),
joined AS (
    SELECT list_concat(a.prefix, [a.last, b.last]) AS ranks
    FROM split AS a
    JOIN split AS b ON b.prefix = a.prefix AND b.last > a.last
),
subsets AS (
    SELECT ranks, generate_subscripts(list_slice(ranks, 3, len(ranks)), 1) AS position
    FROM joined
    ANTI JOIN sets USING (ranks)
),
border AS (
    SELECT ranks
    FROM subsets
    WHERE list_concat(list_slice(ranks, 1, position - 1), list_slice(ranks, position + 1, len(ranks))) IN (SELECT ranks FROM sets)
{% if targeted %}
       OR (position = 1 AND ranks[2] > (SELECT count(*) FROM ranked WHERE target))  -- no target is left
{% endif %}
    GROUP BY ranks
    HAVING count(*) = len(ranks) - 2
)
SELECT list_sort(list_select((SELECT list(id ORDER BY rank ASC) FROM ranked), ranks), 'ASC') AS ids FROM border
