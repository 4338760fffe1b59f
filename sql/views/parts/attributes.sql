-- A row is a rule or a pair, with what its items' categories and values say of it.
SELECT
    rules.*,
{% if judged %}
    (count - expected_count) * {% if ordered %}list_sum(list_select(amounts, consequent_ids)){% else %}list_avg(list_select(amounts, ids)){% endif %} AS extra_value,
{% endif %}
    list_has_any(list_select(categories, antecedent_ids), list_select(categories, consequent_ids)) AS same_category
FROM {{ rows }} AS rules, (
    SELECT list(encode(category) ORDER BY id ASC) AS categories, list(value ORDER BY id ASC) AS amounts FROM _toolkit_items
) AS attributes
