-- A row is {% if by_item %}an item{% else %}a segment{% endif %}, with how many of its findings got no room.
{% set key = sql("unnest(owners)" if by_item else "segment_id") %}
SELECT
    id,
    sum(sign) FILTER (kind IN ('rule', 'itemset')) AS rules_left_out,
    sum(sign) FILTER (verdict = 'best') AS best_left_out,
    sum(sign) FILTER (kind = 'partner') AS partners_left_out,
    sum(sign) FILTER (kind = 'avoided') AS avoided_left_out
FROM (
    SELECT {{ key }} AS id, kind, verdict, 1 AS sign FROM {{ findings }}
    UNION ALL
    SELECT {{ key }} AS id, kind, verdict, -1 AS sign FROM {{ held }}
)
GROUP BY id
