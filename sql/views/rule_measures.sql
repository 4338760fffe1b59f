-- A row is a rule X => Y, with its contingency table and every measure. An undefined value is NULL.
WITH cells AS (
    SELECT
        *,
        count AS f11,
        antecedent_count - count AS f10,
        consequent_count - count AS f01,
        greatest(baskets - antecedent_count - consequent_count + count, 0) AS f00  -- estimates may overshoot
    FROM ({% include "views/rules.sql" %}) AS rules
),
terms AS (
    SELECT
        *,
        CAST(baskets AS DOUBLE) AS n,
        CAST(antecedent_count AS DOUBLE) AS x,
        CAST(consequent_count AS DOUBLE) AS y,
        CAST(nullif(baskets - antecedent_count, 0) AS DOUBLE) AS not_x,
        CAST(nullif(baskets - consequent_count, 0) AS DOUBLE) AS not_y,
        CAST(f11 AS DOUBLE) * f00 AS agree,
        CAST(f10 AS DOUBLE) * f01 AS differ,
        -- Each cell's share of the mutual information, in nats, with 0 ln 0 = 0.
        support * ln(lift) AS i11,
        CASE WHEN f10 > 0 THEN f10 / n * ln(f10 * n / (x * not_y)) ELSE 0 END AS i10,
        CASE WHEN f01 > 0 THEN f01 / n * ln(f01 * n / (not_x * y)) ELSE 0 END AS i01,
        CASE WHEN f00 > 0 THEN f00 / n * ln(f00 * n / (not_x * not_y)) ELSE 0 END AS i00
    FROM cells
)
SELECT
    * EXCLUDE (n, x, y, not_x, not_y, agree, differ, i11, i10, i01, i00),
    log2(lift) AS pmi,
    log2(lift) / nullif(log2(n / f11), 0) AS npmi,
    excess / (n * x) AS added_value,
    excess / (x * not_y) AS certainty,
    f11 / (x + f01) AS jaccard,
    f11 / sqrt(x * y) AS cosine,
    (confidence + f11 / y) / 2 AS kulczynski,
    f11 / least(x, y) AS max_confidence,
    abs(x - y) / (x + f01) AS imbalance,
    excess / sqrt(x * y * not_x * not_y) AS phi,
    n * phi * phi AS chi_squared,
    2 * excess / nullif(x * (n - y) + y * (n - x), 0) AS kappa,
    CASE WHEN differ > 0 THEN agree / differ WHEN agree > 0 THEN CAST('Infinity' AS DOUBLE) END AS odds_ratio,
    excess / nullif(agree + differ, 0) AS yule_q,
    excess / nullif(pow(sqrt(agree) + sqrt(differ), 2), 0) AS yule_y,
    CASE WHEN f01 > 0 THEN confidence * not_x / f01 ELSE not_x * CAST('Infinity' AS DOUBLE) END AS relative_risk,
    (f11 + 1) / (x + 2) AS laplace,
    coalesce(2 * pow(excess / n, 2) / (x * not_x), 0) AS gini,
    greatest(i11 + i10, 0) AS j_measure,
    greatest(i11 + i10 + i01 + i00, 0) / ln(2) AS mutual_information,
    excess / nullif(greatest(f11 * (n - x), x * f01), 0) AS zhang
FROM terms
