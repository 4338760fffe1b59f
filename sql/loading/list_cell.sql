{# A cell such as ['a', "b"] or {a,b} as a list of texts. Any other cell is one item. #}
CASE WHEN regexp_full_match({{ cell }}, '(?s)\s*(\[.*\]|\{.*\})\s*') THEN list_transform(
    list_transform(
        regexp_extract_all(regexp_extract({{ cell }}, '(?s)^\s*.(.*).\s*$', 1), {{ element }}),
        lambda part: regexp_replace(part, '^\s+|\s*,?$', '', 'g')
    ),
    lambda part: CASE
        WHEN part IN ('null', 'NULL', 'None', 'nan') THEN NULL
        WHEN part LIKE '"%"' AND json_valid(part) THEN json_extract_string(part, '$')
        WHEN part LIKE '"%"' OR part LIKE '''%''' THEN regexp_replace(replace(part[2:-2], '\xa0', ' '), '\\(.)', '\1', 'g')
        ELSE part
    END
) ELSE [{{ cell }}] END
