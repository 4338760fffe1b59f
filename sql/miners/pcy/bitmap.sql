-- The one row has a bit for each bucket, set if the bucket is frequent. It is all that the pair pass keeps.
SELECT bitstring_agg(bucket, 0, {{ buckets - 1 }}) AS bits FROM {{ frequent_buckets }}
