-- A row is a segment, with its number of baskets and the count that makes an itemset frequent.
SELECT
    segment_id,
    baskets,
{% if support %}
    -- The lowest count that meets the support, or whose own support is shown as that very figure.
    CAST(greatest(meeting - CAST(coalesce((meeting - 1) / CAST(baskets AS DOUBLE) = {{ shown }}, false) AS INTEGER), 1) AS BIGINT) AS min_count,
{% else %}
    CAST({{ count }} AS BIGINT) AS min_count,
{% endif %}
    false AS above_ties
FROM (
    SELECT {% if not segmented %}0 AS {% endif %}segment_id, count(*) AS baskets
{% if support %}
        , (CAST(baskets AS HUGEINT) * {{ support.numerator }} + {{ support.denominator - 1 }}) // {{ support.denominator }} AS meeting
{% endif %}
    FROM {{ numbers }}{% if segmented %} GROUP BY segment_id{% endif %}

)
