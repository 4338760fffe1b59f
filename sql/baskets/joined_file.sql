{% if parquet %}
read_parquet({{ path }})
{% else %}
read_csv({{ path }}, header = true, sample_size = {{ sniffed_rows }}
{%- if as_text %}, types = { {{ as_text | each("{}: 'VARCHAR'") | commas }} }{% endif %})
{% endif %}
