-- A row is a basket that has a customer, who goes by the number of their first basket; and two who clash over it, if any.
SELECT
    {% if numbers %}basket{% else %}CAST(CAST(tid_1 AS BIGINT) - {{ lowest }} AS INTEGER) AS basket{% endif %},
    min(basket) OVER (PARTITION BY one) AS customer,
    CASE WHEN one <> other THEN [concat_ws(', ', {{ tids | commas }}), CAST(one AS VARCHAR), CAST(other AS VARCHAR)] END AS clash
FROM (
    SELECT {{ keys | commas }}, min(customer) AS one, max(customer) AS other
    FROM (SELECT DISTINCT {{ keys | commas }}, customer FROM {{ rows }})
    WHERE trim(CAST(customer AS VARCHAR)) <> ''
    GROUP BY ALL
)
{% if numbers %}
JOIN {{ numbers }} USING ({{ keys | commas }})
{% endif %}
