-- A row is a set whose count a rule needs: its antecedent, its consequent, or both together.
SELECT DISTINCT unnest([antecedent_ids, consequent_ids, list_sort(list_concat(antecedent_ids, consequent_ids), 'ASC')]) AS ids
FROM {{ rules }}
