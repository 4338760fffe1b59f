-- A row is a row of one of the files.
{% for columns, table in sources %}
{% if not loop.first %}UNION ALL {% endif %}SELECT {{ columns | commas }} FROM {{ table }}
{% endfor %}
