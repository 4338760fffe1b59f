-- The one row counts the rows with an item, those that name no mined item of their segment, and the segments
-- that were not mined.
{% set keyed %}FROM {{ rows }} WHERE {% for key in keys %}{{ key }} IS NOT NULL AND {% endfor %}item IS NOT NULL{% endset %}
SELECT
    (SELECT count(*) {{ keyed }}),
    (SELECT count(*) {{ keyed }}) - (SELECT count(*) FROM {{ lines }} WHERE id > 0),
{% if segments %}
    (SELECT count(*) FROM (SELECT segment {{ keyed }} EXCEPT SELECT segment FROM {{ segments }}))
{% else %}
    0
{% endif %}
