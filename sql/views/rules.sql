{% from "macros/usual_measures.sql" import with_usual_measures %}
{% call with_usual_measures() %}{% include "views/parts/splits.sql" %}{% endcall %}
