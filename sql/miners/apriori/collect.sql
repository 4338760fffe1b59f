-- A row is a frequent set of {{ k }}, in the form that all miners deliver.
{% if k == 1 %}
SELECT segment_id, [id] AS ids, key, count FROM {{ level }} WHERE leads
{% else %}
SELECT segment_id, [{{ range(1, k + 1) | each("item_{}") | commas }}] AS ids, key, count FROM {{ level }}
{% endif %}
