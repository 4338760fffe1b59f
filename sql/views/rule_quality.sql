{% from "macros/usual_measures.sql" import with_usual_measures %}
{% set only_significant = only_significant is true %}
{% set splits %}({% include "views/parts/splits.sql" %}){% endset %}
{% set rules %}{% include "views/parts/significance.sql" %}{% endset %}
{% call with_usual_measures() %}{% include "views/parts/improvement.sql" %}{% endcall %}
