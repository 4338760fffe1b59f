{% if run.partnered %}
_toolkit_pairs
{%- else %}
(SELECT 0 AS id, 0 AS partner_id, 0 AS rank, 0::BIGINT AS count, 0::DOUBLE AS expected_count, 0::DOUBLE AS evidence, 0::BIGINT AS customers)
{%- endif %}
