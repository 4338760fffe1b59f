{# What a row is: 0 data, 1 blank, 2 a repeated header, 3 totals, 4 totals or data, 5 keyless.
   A totals row opens with a word such as Total, which is not its item, and holds nothing else but figures.
   A first cell that opens with a digit rules out 1 to 4, and one that ends with a digit 3 and 4, which spares
   most rows those tests. #}
CASE
{% if cells %}
    WHEN {{ cells[0] }} COLLATE C BETWEEN '0' AND '9~' THEN {{ keyed }}
    WHEN CASE WHEN unicode({{ cells[0] }}) BETWEEN 33 AND 126 THEN false
        ELSE NOT regexp_matches(concat({{ all_cells }}), '[^\s\p{Z}]') END THEN 1
    WHEN CASE WHEN unicode({{ cells[0] }}[-1]) BETWEEN 48 AND 57 THEN false
        WHEN regexp_full_match(coalesce({% for cell in cells[:4] %}{{ cell }}, {% endfor %}''), {{ total }})
        THEN regexp_full_match(concat_ws(' ', {{ all_cells }}), {{ total }} || '[-+\d.,%$€£\s\p{Z}]*')
        {% if item %}
        AND NOT regexp_full_match(coalesce({{ item }}, ''), {{ total }})
        {% endif %}
    END THEN CASE
        {% if item %}
        WHEN coalesce(trim({{ item }}), '') = '' THEN 3
        {% endif %}
        WHEN {{ any_total }} THEN 4
        ELSE {{ keyed }}
    END
    {% if header | length > 1 %}
    WHEN CASE WHEN contains({{ header[0][0] }}, {{ header[0][1] }})
        THEN {% for cell, name in header %}trim({{ cell }}, ' ' || chr(65279)) = {{ name }} AND {% endfor %}true END THEN 2
    {% endif %}
{% endif %}
    WHEN true THEN {{ keyed }}
END
