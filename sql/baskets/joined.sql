SELECT baskets.*, {{ added | each("joined.{} AS {}") | commas }}, nullif({{ keys[0][1] }} IS NOT NULL, false) AS {{ mark }}
FROM {{ origin }} AS baskets
LEFT JOIN {{ table }} AS joined ON {{ keys | each("{} = {}") | all_of }}
