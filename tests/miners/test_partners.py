"""Partners and avoided pairs against brute force: in SQL, in memory and beyond it."""

import random

import oracle
import pandas as pd
import pytest
from support import mine, one, records, refused, rounded

import toolkit
from toolkit.miners import memory

pytestmark = pytest.mark.many_cases

both_engines = pytest.mark.parametrize("algorithm", ["apriori", "fpgrowth"])


def shop(seed):
    """Two pairs go together, i00 drives out i01, and twins have the same baskets, so that their evidence ties."""
    baskets = oracle.uneven_baskets(seed, 1200, 14, [(("i03", "i09"), 0.05), (("i12", "rare"), 0.006)])
    return [sorted({*basket, *["twin"] * ("i05" in basket)} - {"i01" if "i00" in basket else ""}) for basket in baskets]


def assert_as_oracle(result, baskets, most, condition="true"):
    model, rows = oracle.SizeModel(baskets), records(result.find_partners().filter(condition))
    expected = {(item, rank): row for item in model.items for rank, row in enumerate(model.partners(item, most), 1)}
    assert {(row["item"], row["rank"]): row["partner"] for row in rows} == {
        key: row[0] for key, row in expected.items()
    }
    for row in rows:
        partner, count, due, evidence = expected[row["item"], row["rank"]]
        confidence = count / model.count((row["item"],))
        figures = count, confidence, confidence * len(baskets) / model.count((partner,)), due, count / due, evidence
        columns = "count", "confidence", "lift", "expected_count", "adjusted_lift", "evidence"
        assert [row[column] for column in columns] == pytest.approx(figures, rel=1e-6, abs=1e-9)
        assert row["significant"] == (evidence >= model.needed(2))
    avoided = records(result.avoided_pairs.filter(condition))
    assert sorted(tuple(row["items"]) for row in avoided) == sorted(model.avoided())
    for row in avoided:
        count, due, evidence = model.avoided()[tuple(row["items"])]
        figures = row["count"], row["expected_count"], row["adjusted_lift"], row["evidence"]
        assert figures == pytest.approx((count, due, count / due, evidence))
    return model


@both_engines
@pytest.mark.parametrize(("seed", "most"), [(0, None), (1, 1), (2, 3)])
def test_every_column(algorithm, seed, most):
    baskets = shop(seed)
    result = mine(baskets, algorithm=algorithm, partners=most, min_confidence=0.3)
    model = assert_as_oracle(result, baskets, most or 20)
    assert model.avoided()["i00", "i01"][0] == 0
    pairs = {
        ((a,), (b,))
        for a in model.items
        for b, count, _, evidence in model.partners(a, 99)
        if evidence >= model.needed(2) and 10 * count >= 3 * model.count((a,))
    }
    best = (
        result.best_rules.filter("len(antecedent) + len(consequent) = 2").project("antecedent, consequent").fetchall()
    )
    assert sorted((tuple(a), tuple(b)) for a, b in best) == sorted(pairs)


@both_engines
def test_by_and_exclude(algorithm):
    stores = {"north": shop(3), "south": shop(4)[:500], "tiny": [["i00"]], "closed": [["i02"]]}
    rows = [(tid, basket, store) for store, baskets in stores.items() for tid, basket in enumerate(baskets)]
    frame = pd.DataFrame(rows, columns=["tid", "item", "store"])
    result = mine(frame, by="store", exclude="i02", partners=4, min_count=50, algorithm=algorithm)
    for store, baskets in stores.items():
        assert_as_oracle(result, [set(basket) - {"i02"} for basket in baskets], 4, f"segment = '{store}'")


@pytest.mark.parametrize("giant", [False, True])
def test_beyond_memory(monkeypatch, giant):
    baskets = shop(5) + [[*map(str, range(1200)), "i03", "i09"]] * giant
    in_memory = mine(baskets, algorithm="fpgrowth")
    expected = [rounded(getattr(in_memory, view)) for view in ("partners", "avoided_pairs", "best_rules")]
    monkeypatch.setattr(memory, "budget", lambda limit, lines: memory.Budget(None, 400))
    monkeypatch.setattr(memory.Budget, "chunks", lambda self, lines: 3)
    monkeypatch.setattr(memory.Budget, "itemsets", 10**6)
    result = mine(baskets)
    assert one(result.run)["algorithm"] == "son"
    assert [rounded(getattr(result, view)) for view in ("partners", "avoided_pairs", "best_rules")] == expected


@both_engines
def test_giant_baskets_count_but_are_not_paired_up(algorithm):
    """Their 2 x 10^10 pairs would not fit, or never end."""
    chance, ordinary = random.Random(0), shop(6)
    names = sorted({item for basket in ordinary for item in basket})
    giants = [[*chance.sample(names, 10), *map(str, range(100_000))] for _ in range(2)]
    result = mine(ordinary + giants, algorithm=algorithm, min_count=50, partners=3)
    rows = records(result.partners)
    assert {row["item"] for row in rows} <= set(names)
    assert len(rows) > 20
    for row in rows:
        assert row["count"] == sum(row["item"] in basket and row["partner"] in basket for basket in ordinary + giants)


def test_a_run_with_a_threshold_has_no_partners_unless_asked():
    result = mine(shop(0), min_count=50)
    for view in ("partners", "avoided_pairs"):
        with refused(toolkit.ToolkitError, match="Mine again with --partners"):
            getattr(result, view)
    assert one(mine(shop(0), min_count=5000, partners=1).find_partners("i03"))["partner"] == "i09"
