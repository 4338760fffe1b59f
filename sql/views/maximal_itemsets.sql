{% set dictionary %}_toolkit_items{% endset %}
{% set flagged %}({% include "views/parts/condensed.sql" %}){% endset %}
{% set maximal %}(SELECT * FROM {{ flagged if run.keep == "all" else itemsets }} AS flagged WHERE maximal){% endset %}
{% with itemsets = maximal %}{% include "views/itemsets.sql" %}{% endwith %}
