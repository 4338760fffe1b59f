{# Most rules are dropped before the costly steps. #}
{% set only_significant = true %}
SELECT * FROM ({% include "views/rule_quality.sql" %}) AS significant_rules WHERE NOT redundant
