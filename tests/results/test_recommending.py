"""Recommending by partners, testing that on later baskets, and the verdicts of evaluate."""

import math
import random
import warnings

import duckdb
import oracle
import pandas as pd
import pytest
from scipy.stats import binomtest
from support import mine, one, parse, records

import toolkit

PAIRS = [(("i03", "i19"), 0.08), (("i11", "i17"), 0.08)]


def suggestions(model, cart, most):
    """(item, reason) by falling score."""
    squares = dict.fromkeys(model.items, 0)
    for item in set(cart) & set(model.items):
        for partner, count, expected, _ in model.partners(item, most):
            squares[partner] += ((count - expected) / (model.count((item,)) + 20)) ** 2
    scores = {item: model.count((item,)) / len(model.baskets) / 2 + math.sqrt(squares[item]) for item in model.items}
    ranked = sorted(scores.keys() - set(cart), key=lambda item: (-round(scores[item], 7), item))
    return [(item, "partner" if squares[item] else "best seller") for item in ranked]


def test_partners_and_best_sellers_by_their_score():
    baskets, carts = oracle.uneven_baskets(0, 1500, 20, PAIRS), [*oracle.uneven_baskets(1, 25, 20, PAIRS), ["new"]]
    model, result = oracle.SizeModel(baskets), mine(baskets, partners=3)
    rows = records(result.recommend(table=carts, limit=6))
    for tid, cart in enumerate(carts, 1):
        assert [(row["item"], row["reason"]) for row in rows if row["tid"] == tid] == suggestions(model, cart, 3)[:6]
    for row in rows:
        fired, together = (model.count(oracle.union(row["antecedent"], more)) for more in ([], [row["item"]]))
        assert (row["count"], row["confidence"]) == (together, together / fired)
        assert row["label"] == f"{{{''.join(row['antecedent'])}}} => {{{row['item']}}}"
    everything = suggestions(model, ["i11", "i03"], 3)
    assert result.recommend(["i11", "i03"], limit=10**9).project("item, reason").fetchall() == everything
    assert result.recommend(["i11", "i03"]).project("item, reason").fetchall() == [
        row for row in everything if row[1] == "partner"
    ]


def test_without_partners_only_rules_suggest():
    result = mine(parse("ab x3; c x9"), min_count=2)
    assert result.recommend(["a"], limit=5).project("item, reason").fetchall() == [("b", "rule")]


def test_each_segment_has_its_own_best_sellers():
    rows = [
        (tid, list(items), store)
        for tid, (items, store) in enumerate(map(str.split, ["a n", "b n", "b n", "c s", "a s"]))
    ]
    result = mine(pd.DataFrame(rows, columns=["tid", "item", "store"]), by="store")
    assert result.recommend(["a"], limit=1).project("segment, item").fetchall() == [("n", "b"), ("s", "c")]


@pytest.mark.parametrize(("threshold", "method"), [({}, "partners"), ({"min_count": 5}, "rules")])
def test_backtest(threshold, method):
    """Whichever item is hidden, its partner is found in 30 baskets, nothing in 10, and one best seller in 20."""
    result = mine(parse("ab x40; cd x40; ef x90; g x9; h x9"), exclude="z", **threshold)
    later = parse("ab x10; cdz x10; ef x10; xy x10; a x7; az")
    ours, sellers = records(result.backtest(later, suggestions=1))
    assert (ours["method"], ours["baskets"], ours["hit_rate"]) == (method, 40, 0.75)
    assert (sellers["method"], sellers["baskets"], sellers["hit_rate"], sellers["coverage"]) == (
        "best sellers",
        40,
        0.25,
        0.25,
    )
    assert (ours["hit_rate_low"], ours["hit_rate_high"]) == pytest.approx(
        tuple(binomtest(30, 40).proportion_ci(method="wilson"))
    )
    with pytest.raises(toolkit.ToolkitError, match="No basket has two items"):
        result.backtest(parse("a; b"))


def test_a_seed_hides_the_same_items_in_any_order_of_rows():
    result = mine(oracle.uneven_baskets(0, 1500, 20, PAIRS))
    lines = [
        (f"t{tid}", item) for tid, basket in enumerate(oracle.uneven_baskets(1, 500, 20, PAIRS)) for item in basket
    ]

    def tested(seed):
        random.Random(len(lines)).shuffle(lines)
        return result.backtest(pd.DataFrame(lines, columns=["tid", "item"]), seed=seed, suggestions=3).fetchall()

    assert tested(1) == tested(1) != tested(2)


@pytest.mark.parametrize("best", [False, True])
def test_the_verdicts_of_evaluate(best):
    rare = [(("x", "y"), 0.01)]
    earlier = oracle.uneven_baskets(0, 4000, 20, PAIRS + rare)
    later = [*oracle.uneven_baskets(1, 4000, 20, [PAIRS[0], (("i11",), 0.08), (("i17",), 0.08)]), ["x"]]
    result = mine(earlier, min_count=20, max_size=3)
    rows = records(result.evaluate(later, best=best))
    verdicts = {row["label"]: row["verdict"] for row in rows}
    assert [verdicts[f"{{{a}}} => {{{b}}}"] for (a, b), _ in PAIRS + rare] == ["held", "faded", "too few"]
    models = {"before": oracle.SizeModel(earlier), "after": oracle.SizeModel(later)}
    for row in rows[::25]:
        for when, model in models.items():
            expected = model.expected(tuple(row["antecedent"]), tuple(row["consequent"]))[1]
            assert row[f"adjusted_lift_{when}"] == (
                pytest.approx(row[f"count_{when}"] / expected) if expected else None
            )
    chosen = result.evaluate(later, best=best, antecedent="i03", rules="adjusted_lift > 1.3 AND len(antecedent) = 1")
    assert "{i03} => {i19}" in {row["label"] for row in records(chosen)}
    assert {tuple(row["antecedent"]) for row in records(chosen)} == {("i03",)}


@pytest.mark.parametrize("command", ["evaluate", "backtest"])
def test_an_overlap_with_the_mined_baskets_is_named(command):
    def notes(result, *source, **how):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            getattr(result, command)(*source, **how)
        return " ".join(str(note.message) for note in caught if "overlap" in str(note.message))

    connection, lines = duckdb.connect(), "SELECT range // 4 AS tid, hash(range) % 30 AS item FROM range({}, {})"
    connection.execute(f"CREATE TABLE baskets AS {lines.format(0, 80_000)}")
    result = toolkit.mine(db=connection, min_count=400)
    connection.execute(f"INSERT INTO baskets {lines.format(80_000, 160_000)}; CREATE TABLE copy AS FROM baskets")
    assert notes(result, where="tid >= 20000") == ""
    assert notes(result, where="tid < 5000 AND item > 9").startswith("All of these baskets overlap")
    assert notes(result, "copy")[:7] in ("About 4", "About 5")
    assert notes(result, query="SELECT tid - 20000 AS tid, item FROM baskets WHERE tid >= 20000") == ""
    assert one(result.run)["baskets"] == 20_000
