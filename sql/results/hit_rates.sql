-- A row is a method, with the share of baskets whose hidden item it suggested, and Wilson's 95% interval for that.
WITH scores AS (
{% for method, suggestions in methods %}
    {% if loop.index > 1 %}UNION ALL {% endif %}SELECT
        {{ loop.index }} AS place,
        {{ method }} AS method,
        (SELECT count(*) FROM {{ dealt }} WHERE hidden) AS baskets,
        (SELECT count(*) FROM {{ dealt }} AS dealt JOIN {{ suggestions }} USING (basket) WHERE hidden AND id = consequent_ids[1]) AS hits,
        (SELECT count(DISTINCT item) FROM {{ stored.items }} WHERE id IN (SELECT consequent_ids[1] FROM {{ suggestions }})) AS suggested
{% endfor %}
)
SELECT
    method,
    baskets,
    CAST(hits AS DOUBLE) / baskets AS hit_rate,
    greatest((hits + z * z / 2 - margin) / (baskets + z * z), 0) AS hit_rate_low,
    least((hits + z * z / 2 + margin) / (baskets + z * z), 1) AS hit_rate_high,
    CAST(suggested AS DOUBLE) / (SELECT count(DISTINCT item) FROM {{ stored.items }}) AS coverage
FROM (SELECT *, 1.959964::DOUBLE AS z, z * sqrt(CAST(hits AS DOUBLE) * (baskets - hits) / baskets + z * z / 4) AS margin FROM scores)
ORDER BY place ASC
