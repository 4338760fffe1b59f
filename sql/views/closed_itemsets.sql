{% set dictionary %}_toolkit_items{% endset %}
{% set closed %}(SELECT * FROM ({% include "views/parts/condensed.sql" %}) AS flagged WHERE closed){% endset %}
{% with itemsets = closed if run.keep == "all" else itemsets %}{% include "views/itemsets.sql" %}{% endwith %}
