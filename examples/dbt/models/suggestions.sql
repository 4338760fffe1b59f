-- A row is an item, with the one that most surely goes with it.
SELECT antecedent[1] AS bought, arg_max(consequent[1], (confidence, label)) AS suggest, max(confidence) AS confidence
FROM {{ ref('basket_rules') }}
WHERE len(antecedent) = 1 AND lift > 1
GROUP BY bought
