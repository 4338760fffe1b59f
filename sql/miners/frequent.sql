SELECT * FROM {{ itemsets }} WHERE count >= {{ min_count }}
