"""Rules are judged against baskets of the same size: by the definitions, and by what that promises."""

import random

import duckdb
import oracle
import pytest
from support import ALL, as_rules, mine, one, records, rounded

pytestmark = pytest.mark.many_cases

PLANTED = [(("i03", "i20"), 0.03), (("i11", "i25"), 0.02), (("i07", "i15", "i28"), 0.03)]


def sides(rule):
    return tuple(rule["antecedent"]), tuple(rule["consequent"])


def close(value):
    return pytest.approx(value, rel=1e-7, abs=1e-9)


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 5, 6, 8, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 7, 9))])
def test_every_column_of_rule_quality(seed):
    planted = [(("i01", "i05"), 0.1), (("i02", "i04", "i07"), 0.15)]
    baskets = oracle.uneven_baskets(seed, 900, 9, planted) if seed % 2 else oracle.random_baskets(seed + 400, 200, 7)
    target = ["i05", "i07"] if seed == 3 else None
    result = mine(
        baskets,
        min_count=8,
        min_confidence=0.2,
        max_size=4,
        target=target,
        algorithm=["apriori", "fpgrowth"][seed % 3 > 0],
    )
    model, itemsets, best = oracle.SizeModel(baskets), oracle.frequent(baskets, 8, 4), set()
    assert as_rules(result.rule_quality) == as_rules(result.rules)
    for rule in records(result.rule_quality):
        x, y = sides(rule)
        p_value = oracle.p_value(rule["count"], rule["antecedent_count"], rule["consequent_count"], len(baskets))
        improvement, expected = oracle.improvement(itemsets, x, y), model.expected(x, y)[1]
        assert rule["p_value"] == pytest.approx(float(p_value), rel=1e-8, abs=0)
        assert rule["improvement"] == (None if improvement is None else close(float(improvement)))
        assert rule["redundant"] == (improvement is not None and improvement <= 0)
        assert (rule["expected_count"], rule["adjusted_lift"]) == close((expected, rule["count"] / expected))
        assert rule["evidence"] == close(model.evidence(x, y)[1])
        assert (rule["significant"], rule["verdict"]) == (
            model.significant(x, y),
            model.verdict(x, y, rule["redundant"]),
        )
        best |= {(x, y)} if rule["verdict"] == "best" else set()
    assert rounded(result.best_rules) == rounded(result.rule_quality.filter("verdict = 'best'"))
    assert best or not seed % 2
    strengths = [rule["evidence"] for rule in records(result.best_rules)]
    assert strengths == close(sorted(strengths, reverse=True))


@pytest.mark.parametrize("algorithm", ALL)
def test_every_miner_stores_the_same_profile(algorithm):
    baskets = oracle.uneven_baskets(1, 400, 20, PLANTED[:1])
    expected = rounded(mine(baskets, min_count=9, max_size=2, algorithm="apriori", exclude="i00").rule_quality)
    options = {"chunks": 3} if algorithm == "son" else {}
    assert (
        rounded(mine(baskets, min_count=9, max_size=2, algorithm=algorithm, exclude="i00", **options).rule_quality)
        == expected
    )


@pytest.mark.parametrize("seed", range(3))
def test_planted_sets_are_found_with_no_passengers_or_unions(seed):
    result = mine(oracle.uneven_baskets(seed, 8000, 30, PLANTED), min_count=30, max_size=4)
    best = {oracle.union(*sides(rule)) for rule in records(result.best_rules)}
    assert (
        {items for items, _ in PLANTED} <= best <= {part for items, _ in PLANTED for part in oracle.subsets(items, 2)}
    )
    verdicts = {verdict for (verdict,) in result.rule_quality.project("verdict").fetchall()}
    assert verdicts >= {"best", "chance", "basket size"}


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_baskets_have_no_best_rule_and_no_avoided_pair(seed):
    result = mine(oracle.shuffled(oracle.uneven_baskets(seed, 3000, 30, PLANTED), seed))
    assert (result.best_rules.fetchall(), result.avoided_pairs.fetchall()) == ([], [])
    assert len(result.rule_quality.filter("verdict = 'basket size'")) > 100


def test_a_table_of_independent_columns():
    chance = random.Random(0)
    cases = [[f"{column}={int(chance.random() ** 2 * 3)}" for column in "abcdef"] for _ in range(5000)]
    result = mine(cases)
    assert result.best_rules.fetchall() == []
    assert {a[0] == b[0] for (a, b), *_ in result.avoided_pairs.fetchall()} == {True}  # one column's values never meet


def test_a_bare_run_finds_a_pair_in_12_baskets_of_100000():
    lines = """
        SELECT hash(-range) % 100000 AS tid, CAST(300 * pow(hash(range) % 10000 / 10000, 2) AS INTEGER) AS item
        FROM range(600000)
        UNION ALL SELECT range * 8000, unnest([1000, 1001]) FROM range(12)"""
    result = mine(duckdb.sql(lines))
    assert one(result.run)["min_count"] > 12
    assert [rule["label"] for rule in records(result.best_rules)] == ["{1000} => {1001}", "{1001} => {1000}"]
    assert result.summary()["top_rules"][0]["count"] == 12
    assert one(result.recommend([1000], best=True))["item"] == 1001
    assert len(mine(duckdb.sql(lines), top=1000, partners=20).best_rules) == 0


@pytest.mark.parametrize("seed", range(6))
def test_the_bounds_on_dense_data_lose_no_best_rule(seed):
    """Cases of one size, whose columns copy a hidden kind more or less faithfully."""
    chance = random.Random(seed)
    faithful = [chance.choice([0.3, 0.8, 0.95, 1]) for _ in range(5)]
    kinds = [chance.choices(range(3), [5, 3, 1])[0] for _ in range(1500)]
    cases = [
        [
            f"{column}={kind if chance.random() < share else chance.randrange(2)}"
            for column, share in enumerate(faithful)
        ]
        for kind in kinds
    ]
    result, model = mine(cases, min_count=40, min_confidence=0.3), oracle.SizeModel(cases)
    judged = records(result.rule_quality)
    assert [rule["significant"] for rule in judged] == [model.significant(*sides(rule)) for rule in judged]
    assert 0 < len(result.best_rules) < len(judged)
    assert rounded(result.best_rules) == rounded(result.rule_quality.filter("verdict = 'best'"))


@pytest.mark.parametrize("best", [False, True])
@pytest.mark.parametrize("options", [{}, {"min_count": 20}, {"min_count": 20, "max_consequent": 1}, {"by": "half"}])
def test_a_listing_by_items_is_the_whole_listing_filtered(best, options):
    baskets = oracle.uneven_baskets(2, 4000, 12, [(("i01", "i05"), 0.1), (("i02", "i04", "i07"), 0.15)])
    lines = (
        "FROM (VALUES "
        + ", ".join(f"({n}, '{item}')" for n, one in enumerate(baskets) for item in one)
        + ") t(tid, item)"
    )
    result = mine(query=f"SELECT *, tid % 2 AS half {lines}", **options)
    whole, x, y = result.find_rules(best=best), "list_contains(antecedent, '{}')", "list_contains(consequent, '{}')"
    for wanted, condition in [
        ({"item": "i04"}, f"{x.format('i04')} OR {y.format('i04')}"),
        ({"antecedent": ["i02", "i04"]}, f"{x.format('i02')} AND {x.format('i04')}"),
        ({"consequent": "i07"}, y.format("i07")),
        ({"consequent": ["i07", "i02"]}, f"{y.format('i07')} AND {y.format('i02')}"),
        ({"antecedent": "i05", "consequent": "i01"}, f"{x.format('i05')} AND {y.format('i01')}"),
        ({"antecedent": "i05", "consequent": "i05"}, "false"),
    ]:
        assert rounded(result.find_rules(best=best, **wanted)) == rounded(whole.filter(condition))
    assert len(result.find_rules(best=best, consequent="i07")) > 0
