-- A row is a node of the tree of antecedents: a prefix of one, its last item, and the node before it.
WITH prefixes AS MATERIALIZED (
    SELECT CAST(row_number() OVER () AS INTEGER) AS node, ids
    FROM (
        SELECT DISTINCT list_slice(antecedent_ids, 1, generate_subscripts(antecedent_ids, 1)) AS ids
        FROM (SELECT DISTINCT antecedent_ids FROM {{ rules }})
    )
)
SELECT child.node, child.ids, child.ids[-1] AS id, coalesce(parent.node, 0) AS parent
FROM prefixes AS child
LEFT JOIN prefixes AS parent ON parent.ids = list_slice(child.ids, 1, len(child.ids) - 1)
