-- A row is a source row in numbers. Id 0 is no item: its basket still counts. Rows may repeat.
SELECT
{% if numbers %}
    numbers.basket,
{% else %}
    CAST(CAST(keyed.tid_1 AS BIGINT) - {{ lowest }} AS INTEGER) AS basket,
{% endif %}
    {% if gaps %}coalesce(dictionary.id, 0){% else %}dictionary.id{% endif %} AS id,
    keyed.item
FROM {{ keyed }} AS keyed
{% if gaps %}LEFT {% endif %}JOIN {{ dictionary }} AS dictionary
    ON dictionary.item = keyed.item{% if segmented %} AND dictionary.segment_id = keyed.segment_id{% endif %}

{% if numbers %}
JOIN {{ numbers }} AS numbers ON {{ keys | each("numbers.{0} = keyed.{0}") | all_of }}
{% endif %}
