-- A row is a frequent set of {{ k }}, in the form that all miners deliver: from ranks back to ids.
{% set ranks %}[{{ range(1, k + 1) | each("item_{}") | commas }}]{% endset %}
SELECT
    segment_id,
    list_sort(list_select(by_rank.ids, {{ ranks }}), 'ASC') AS ids,
    list_aggregate(list_select(by_rank.keys, {{ ranks }}), 'bit_xor') AS key,
    count
FROM {{ level }}, (SELECT list(id ORDER BY item_1 ASC) AS ids, list(key ORDER BY item_1 ASC) AS keys FROM {{ items }}) AS by_rank
{% if k == 1 %}
WHERE leads
{% endif %}
