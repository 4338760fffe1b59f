-- The one row counts the source's rows, those without a key, and those with a key but no item.
{% set keyless = keys | each("{} IS NULL") | any_of %}
SELECT
    count(*),
    count(*) FILTER ({{ keyless }}),
    count(*) FILTER (item IS NULL AND NOT ({{ keyless }})),
    {% if integer_key %}min(tid_1), max(tid_1){% else %}NULL, NULL{% endif %}

FROM {{ rows }}
