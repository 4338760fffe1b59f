-- The row, if any, opens with a word such as Total, and has a figure that is not the sum of its column.
WITH judged AS (
    SELECT {{ row_kind }} AS row_kind, [{{ cells }}] AS cells FROM ({{ rows }})
),
sums AS (
    SELECT
        sum(figure) FILTER (row_kind = {{ data }}) AS of_data,
        sum(figure) FILTER (row_kind = {{ total }}) AS of_totals
    FROM (
        SELECT row_kind, generate_subscripts(cells, 1) AS place, TRY_CAST(replace(unnest(cells), ',', '.') AS DOUBLE) AS figure
        FROM judged
    )
    GROUP BY place
)
SELECT array_to_string(cells, ',')
FROM judged
WHERE row_kind = {{ total }} AND EXISTS (FROM sums WHERE abs(coalesce(of_data, 0) - of_totals) > 0.01)
LIMIT 1
