{# How far `count` baskets of `most` are from the `expected`, in nats: `most` times the divergence of the two coin
   flips. By Chernoff's bound, exp(-evidence) is at least the chance of a count so far out. #}
{% macro divergence(count, expected, most) -%}
(CASE WHEN {{ count }} > 0 THEN {{ count }} * ln({{ count }} / greatest({{ expected }}, 1e-300)) ELSE 0 END
        + CASE WHEN {{ count }} < {{ most }}
            THEN ({{ most }} - {{ count }}) * ln(({{ most }} - {{ count }}) / greatest({{ most }} - {{ expected }}, 1e-9)) ELSE 0 END)
{%- endmacro %}

{# The evidence that a count is more than expected; 0 if it is not. #}
{% macro evidence(count, expected, most) -%}
CASE WHEN {{ count }} > {{ expected }} * (1 + 1e-12) THEN {{ divergence(count, expected, most) }} ELSE 0 END
{%- endmacro %}

{# The evidence that a rule of `size` items needs among so many `items`. A family-wise 5% is shared among sizes: half
   for two items, a quarter for three, and so on. Within a size it is shared among all the splits that could be formed. #}
{% macro needed_evidence(items, size) -%}
(-ln(0.05) + ({{ size }} - 1) * ln(2) + ln(pow(2, {{ size }}) - 2)
        + lgamma({{ items }} + 1) - lgamma({{ size }} + 1) - lgamma(greatest({{ items }} - {{ size }}, 0) + 1))
{%- endmacro %}
