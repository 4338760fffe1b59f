SELECT coalesce(max(tid), 0) + 1 FROM {{ table }}
