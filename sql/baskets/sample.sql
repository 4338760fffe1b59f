-- A row is one of the baskets whose key has a low hash, with a hash of its items. Any table that has the same
-- basket gives the same row.
SELECT hash({{ keys | commas }}) AS key, bit_xor(DISTINCT hash(item)) AS contents
FROM {{ rows }}
WHERE key <= CAST(least((CAST({{ wanted }} AS HUGEINT) << 64) // {{ mined_rows }}, 18446744073709551615) AS UBIGINT)
  AND {{ keys | each("{} IS NOT NULL") | all_of }}
GROUP BY key
