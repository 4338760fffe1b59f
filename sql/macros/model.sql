{# A row is a set of the calling block, which has `key` and `ids`, with the number of baskets that would hold it if only
   their sizes mattered: the sum, over the bands that can hold it, of the band's baskets times each item's share of
   them. Where a band's weight says that sizes vary within it, each pair of the set's items raises that a little. #}
{% macro modelled(bands, items) -%}
SELECT key, sum(modelled) AS modelled
FROM (
    SELECT key, any_value(baskets * pow(spread, size * (size - 1) / 2.0)) * product(share) AS modelled
    FROM (SELECT key, len(ids) AS size, unnest(ids) AS id FROM ({{ caller() }}) AS sets) AS members
    JOIN (
        SELECT id, band, largest, baskets, count / CAST(baskets AS DOUBLE) AS share, greatest(weight * baskets, 1) AS spread
        FROM (
            SELECT
                id,
                generate_subscripts(band_counts, 1) AS band,
                unnest(band_counts) AS count,
                unnest(band_sizes) AS largest,
                unnest(band_baskets) AS baskets,
                unnest(band_weights) AS weight
            FROM {{ items }} AS items
            JOIN {{ bands }} AS bands USING (segment_id)
            WHERE band_counts IS NOT NULL
        ) AS cells
        WHERE count > 0
    ) AS shares USING (id)
    WHERE largest >= size
    GROUP BY key, size, band
    HAVING count(*) = size
) AS by_band
GROUP BY key
{%- endmacro %}
