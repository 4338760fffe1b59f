{# A value as text, without the zeros that only its type adds. #}
{% if fractional %}
CASE
    WHEN {{ value }} = trunc({{ value }}) AND TRY_CAST({{ value }} AS HUGEINT) IS NOT NULL
        THEN CAST(TRY_CAST({{ value }} AS HUGEINT) AS VARCHAR)
    ELSE regexp_replace(CAST({{ value }} AS VARCHAR), '(\.\d*[1-9])0+$', '\1')
END
{% elif timestamp %}
regexp_replace(CAST({{ value }} AS VARCHAR), ' 00:00:00$', '')
{% else %}
CAST({{ value }} AS VARCHAR)
{% endif %}
