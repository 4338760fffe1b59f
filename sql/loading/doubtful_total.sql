-- The row, if any, opens with a word such as Total, and has a figure that is not the sum of its column.
WITH judged AS (
    SELECT {{ fate }} AS fate, [{{ cells }}] AS cells FROM ({{ rows }})
),
sums AS (
    SELECT
        sum(figure) FILTER (fate = {{ data }}) AS of_data,
        sum(figure) FILTER (fate = {{ total }}) AS of_totals
    FROM (
        SELECT fate, generate_subscripts(cells, 1) AS place, TRY_CAST(replace(unnest(cells), ',', '.') AS DOUBLE) AS figure
        FROM judged
    )
    GROUP BY place
)
SELECT array_to_string(cells, ',')
FROM judged
WHERE fate = {{ total }} AND EXISTS (FROM sums WHERE abs(coalesce(of_data, 0) - of_totals) > 0.01)
LIMIT 1
