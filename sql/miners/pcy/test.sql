{# Whether the pair of `a` and `b` hashes to a frequent bucket. #}
{% macro in_frequent_bucket(bitmap, buckets) -%}
get_bit(
    (SELECT bits FROM {{ bitmap }}),
    CAST(hash(least(a.id, b.id), greatest(a.id, b.id)) % {{ buckets }} AS INTEGER)
) = 1
{%- endmacro %}
