{# Fisher's exact test of a 2x2 table: of `n` baskets, `x` hold one thing, `y` another, and `xy` both. #}

{# The log of the chance that exactly as many baskets as the calling block says hold both. #}
{% macro log_chance() -%}
lgamma(x + 1) + lgamma(n - x + 1) + lgamma(y + 1) + lgamma(n - y + 1) - lgamma(n + 1)
        - lgamma({{ caller() }} + 1) - lgamma(x - {{ caller() }} + 1) - lgamma(y - {{ caller() }} + 1)
        - lgamma(n - x - y + {{ caller() }} + 1)
{%- endmacro %}

{# A row is a distinct table of the calling block, with the log of its one-sided p value. #}
{% macro log_p_values() -%}
WITH sided AS (
        -- Sum the tail that falls away from the mean. Below the mean that is the other one, of "x without y".
        SELECT
            *,
            CAST(xy AS DOUBLE) * n > CAST(x AS DOUBLE) * y AS upper,
            CASE WHEN upper THEN xy ELSE x - xy + 1 END AS first,
            CASE WHEN upper THEN y ELSE n - y END AS margin
        FROM (SELECT DISTINCT xy, x, y, n FROM {{ caller() }}) AS tables
    ),
    tails AS (
        -- Terms fall at least by the first one's ratio, and like a bell curve: stop where they vanish.
        SELECT
            xy AS given_xy, y AS given_y, upper, first, x, margin AS y, n,
            CAST(x - first AS DOUBLE) * (margin - first) / (first + 1) / (n - x - margin + first + 1) AS ratio,
            least(least(x, margin) - first, 25 / -ln(least(greatest(ratio, 1e-30), 0.999999999)), 12 + 8 * sqrt(first)) AS steps
        FROM sided
    ),
    sums AS (
        SELECT given_xy, given_y, upper, first, x, y, n, sum(exp(
            peak - lgamma(k + 1) - lgamma(x - k + 1) - lgamma(y - k + 1) - lgamma(n - x - y + k + 1)
        )) AS terms
        FROM (
            SELECT
                *,
                lgamma(first + 1) + lgamma(x - first + 1) + lgamma(y - first + 1) + lgamma(n - x - y + first + 1) AS peak,
                first + unnest(range(CAST(steps AS BIGINT) + 1)) AS k
            FROM (SELECT * FROM tails WHERE steps >= 0) AS possible
        ) AS steps
        GROUP BY given_xy, given_y, upper, first, x, y, n
    )
    SELECT given_xy AS xy, x, given_y AS y, n, least(CASE WHEN upper THEN tail ELSE ln(1 - exp(tail)) END, 0) AS log_p
    FROM (SELECT *, ln(terms) + {% call log_chance() %}first{% endcall %} AS tail FROM sums) AS summed
{%- endmacro %}
