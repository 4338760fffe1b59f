SELECT ids AS id, partner_ids AS partner_id, nullif(ranks, 0) AS rank, counts AS count, expected AS expected_count, evidence
FROM {{ pairs }}
