-- The one row has the letters that change with the case, and what each becomes.
SELECT string_agg(letter, '' ORDER BY code), string_agg({{ case }}(letter), '' ORDER BY code)
FROM (
    SELECT range AS code, chr(CAST(range AS INTEGER)) AS letter
    FROM (FROM range(1, 55296) UNION ALL FROM range(57344, {{ last }}))  -- without the surrogates
)
WHERE {{ case }}(letter) <> letter
