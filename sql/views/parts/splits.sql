{# A row is a rule: a split of an itemset that meets the confidence threshold.
   A caller may ask for `one_item` in the consequent, or for one of `moved` there, or for none of `kept`.
   If `spelled`, the items are named. Naming each itemset once costs far less than naming both sides of every rule. #}
{% set members %}(SELECT segment_id, key, count, most, unnest(ids) AS id FROM ({% include "views/parts/wholes.sql" %}) AS wholes){% endset %}
{% set named %}{% if spelled is true %}({% with rows = counts %}{% include "views/parts/spelled_sets.sql" %}{% endwith %}){% else %}{{ counts }}{% endif %}{% endset %}
SELECT splits.*, segment, baskets, item_count
FROM ({% include "views/parts/one_item_splits.sql" if one_item is true or run.one_item else "views/parts/any_splits.sql" %}) AS splits
JOIN _toolkit_run AS run ON run.segment_id = splits.segment_id
