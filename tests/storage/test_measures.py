"""The measures against their definitions, at the edges, and the promise that `significant` makes."""

import math
import random
from fractions import Fraction

import duckdb
import pytest
from scipy.stats import hypergeom, norm
from support import mine, one, parse, records

import toolkit

pytestmark = pytest.mark.many_cases


def divided(a, b, infinite=False):
    if b == 0:
        return math.inf if infinite and a else None
    return a / b


def definitions(f11, f10, f01, f00):
    n = f11 + f10 + f01 + f00
    xy, x, y = Fraction(f11, n), Fraction(f11 + f10, n), Fraction(f11 + f01, n)
    c, lift, leverage, either = xy / x, xy / x / y, xy - x * y, x + y - xy
    otherwise = divided(y - xy, 1 - x)
    odds = divided(Fraction(f11 * f00), f10 * f01, infinite=True)
    phi = divided(leverage, math.sqrt(x * y * (1 - x) * (1 - y)))
    chance = x * y + (1 - x) * (1 - y)

    def yule(ratio):
        return None if ratio is None else 1 if ratio == math.inf else (ratio - 1) / (ratio + 1)

    def impurity(p):
        return 1 - p**2 - (1 - p) ** 2

    def information(p, expected):
        return p * math.log(p / expected) if p else 0

    j_measure = information(xy, x * y) + information(x - xy, x * (1 - y))
    rest = information(y - xy, (1 - x) * y) + information(1 - either, (1 - x) * (1 - y))
    return {
        "support": xy,
        "confidence": c,
        "lift": lift,
        "leverage": leverage,
        "conviction": math.inf if c == 1 else (1 - y) / (1 - c),
        "pmi": math.log2(lift),
        "npmi": divided(math.log2(lift), -math.log2(xy)),
        "added_value": c - y,
        "certainty": divided(c - y, 1 - y),
        "jaccard": xy / either,
        "cosine": xy / math.sqrt(x * y),
        "kulczynski": (c + xy / y) / 2,
        "max_confidence": max(c, xy / y),
        "imbalance": abs(x - y) / either,
        "phi": phi,
        "chi_squared": phi and n * phi**2,
        "kappa": divided(Fraction(f11 + f00, n) - chance, 1 - chance),
        "odds_ratio": odds,
        "yule_q": yule(odds),
        "yule_y": yule(odds and math.sqrt(odds)),
        "relative_risk": None if otherwise is None else divided(c, otherwise, infinite=True),
        "laplace": Fraction(f11 + 1, f11 + f10 + 2),
        "gini": impurity(y) - x * impurity(c) - (1 - x) * impurity(otherwise or 0),
        "j_measure": j_measure,
        "mutual_information": (j_measure + rest) / math.log(2),
        "zhang": divided(leverage, max(xy * (1 - x), x * (y - xy))),
    }


def with_counts(connection, f11, f10, f01, f00):
    """The result for a => b, with its stored counts set to a table of any size."""
    result = toolkit.mine(parse("ab"), db=connection, min_count=1, min_confidence=0)
    connection.execute(f"""
        UPDATE mined._toolkit_run SET baskets = {f11 + f10 + f01 + f00};
        UPDATE mined._toolkit_itemsets
        SET count = {f11} + CASE ids WHEN [1] THEN {f10} WHEN [2] THEN {f01} ELSE 0 END""")
    return result


ZERO_CELLS = [(5, a, b, c) for a in (0, 3) for b in (0, 2) for c in (0, 7)]
BILLIONS = [(3 * 10**9, 2 * 10**9, 4 * 10**9, 9 * 10**9), (10**9 + 20_000, 10**9, 10**9, 10**9), (1, 1, 1, 3 * 10**9)]
RANDOM = [
    tuple(random.Random(4 * seed + cell).randint(1, 10 ** (1 + seed % 4)) for cell in range(4)) for seed in range(12)
]


@pytest.fixture(scope="module")
def connection():
    return duckdb.connect()


@pytest.mark.parametrize("table", ZERO_CELLS + BILLIONS + RANDOM)
def test_measures_and_p_value(connection, table):
    result = with_counts(connection, *table)
    rule = one(result.rule_measures, "antecedent = ['a']")
    for measure, expected in definitions(*table).items():
        assert rule[measure] == (expected and pytest.approx(float(expected), rel=1e-6, abs=1e-15)), measure
    f11, f10, f01, _ = table
    n, x, y = sum(table), f11 + f10, f11 + f01
    if f11 < 10**9:
        p_value = hypergeom.sf(f11 - 1, n, x, y)
    else:  # SciPy's exact sum takes many seconds here, where the bell curve is as good
        p_value = norm.sf(f11 - 0.5, x * y / n, math.sqrt(x * y * (n - x) * (n - y) / n**2 / (n - 1)))
    quality = one(result.rule_quality, "antecedent = ['a']")
    assert quality["p_value"] == pytest.approx(p_value, rel=1e-3 if table in BILLIONS else 1e-8, abs=1e-300)
    assert math.isfinite(quality["log_p_value"])


@pytest.mark.slow
def test_only_the_planted_pair_is_best():
    clean = 0
    for seed in range(20):
        chance = random.Random(seed)
        baskets = [
            [f"item {n}" for n in range(25) if chance.random() < 0.12] + ["x", "y"] * (chance.random() < 0.04)
            + [one for one in "xy" if chance.random() < 0.02]
            for _ in range(2000)
        ]  # fmt: skip
        best = {row["label"] for row in records(mine(baskets, min_count=4, min_confidence=0).best_rules)}
        assert best >= {"{x} => {y}", "{y} => {x}"}
        clean += len(best) == 2
    assert clean >= 19
