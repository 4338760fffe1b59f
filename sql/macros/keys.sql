{# An item's key is 120 random bits, and a set's key is the XOR of its items' keys. So one more XOR gives the key of a
   subset or a union, and finding that set's count is a join on one number. Among 10^11 sets, the most that a result
   may hold, the chance that any two share a key is under 10^-14. #}
{% macro item_key() -%}
((CAST(hash(CAST(id AS BIGINT) + 4294967296) >> 8 AS HUGEINT) << 64) + hash(CAST(id AS BIGINT)))
{%- endmacro %}

{# The key of the set whose ids the calling block gives, from a table of items. #}
{% macro set_key(items) -%}
list_aggregate(list_select((SELECT list(key ORDER BY id ASC) FROM {{ items }}), {{ caller() }}), 'bit_xor')
{%- endmacro %}
