-- The one row counts the source's rows, those without a key, and those with a key but no item.
{% set keyless = keys | each("{} IS NULL") | any_of %}
SELECT
    count(*) AS source_rows,
    count(*) FILTER ({{ keyless }}) AS null_tids,
    count(*) FILTER (item IS NULL AND NOT ({{ keyless }})) AS null_items,
    {% if integer_key %}min(tid_1), max(tid_1){% else %}NULL, NULL{% endif %}

FROM {{ rows }}
