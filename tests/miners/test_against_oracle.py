"""Every algorithm and view against brute force, on seeded random baskets."""

import random
from fractions import Fraction

import oracle
import pandas as pd
import pytest
from support import EXACT, as_dict, as_rules, mine, one, records, rounded

pytestmark = pytest.mark.many_cases

SEEDS = range(12)


def own_options(algorithm, chance):
    return {
        "pcy": {"buckets": chance.choice([None, 1, 7, 100])},
        "son": {"chunks": chance.choice([None, 2, 3, 7]), "seed": chance.randrange(100)},
        "toivonen": {"sample_fraction": chance.choice([None, 0.1, 0.5]), "seed": chance.randrange(100)},
    }.get(algorithm, {}) | {"algorithm": algorithm}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("algorithm", [*EXACT, "pairs"])
def test_all_views(algorithm, seed):
    chance, baskets = random.Random(seed), oracle.random_baskets(seed)
    min_count, confidence = chance.randint(1, 1 + len(baskets) // 4), Fraction(chance.randint(0, 6), 6)
    max_size = 2 if algorithm == "pairs" else chance.choice([None, None, 1, 2, 3, 4])
    max_consequent = chance.choice([None, None, 1, 2])
    result = mine(
        baskets,
        min_count=min_count,
        min_confidence=confidence,
        max_size=max_size,
        max_consequent=max_consequent,
        **own_options(algorithm, chance),
    )
    expected = oracle.frequent(baskets, min_count, max_size)
    assert as_dict(result.itemsets) == expected
    assert as_dict(result.closed_itemsets) == oracle.closed(expected)
    assert as_dict(result.maximal_itemsets) == oracle.maximal(expected)
    border = sorted(tuple(row[0]) for row in result.negative_border.fetchall())
    assert border == sorted(oracle.border(baskets, expected, max_size))
    assert as_rules(result.rules) == oracle.rules(expected, confidence, max_consequent)
    assert {(item,): count for item, count, _ in result.items.fetchall()} == oracle.counts(baskets, 1)
    assert one(result.run)["baskets"] == len(baskets)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("algorithm", ["apriori", "fpgrowth"])
def test_top(algorithm, seed):
    chance, baskets = random.Random(seed), oracle.random_baskets(seed + 100)
    top, max_size = chance.choice([1, 3, 10, 40, None]), chance.choice([None, 2, 3])
    result = mine(baskets, top=top, max_size=max_size, algorithm=algorithm)
    min_count = oracle.top_count(baskets, top or 1000, max_size)
    assert one(result.run)["min_count"] == min_count
    assert as_dict(result.itemsets) == oracle.frequent(baskets, min_count, max_size)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("algorithm", ["apriori", "fpgrowth"])
@pytest.mark.parametrize("keep", ["closed", "maximal"])
def test_keep(keep, algorithm, seed):
    chance, baskets = random.Random(seed), oracle.random_baskets(seed + 200)
    min_count, max_size = chance.randint(1, 4), chance.choice([None, None, None, 3])
    target = chance.choice([None, None, max(baskets, key=len)[:2]])
    result = mine(baskets, min_count=min_count, max_size=max_size, keep=keep, target=target, algorithm=algorithm)
    everything = oracle.frequent(baskets, min_count, max_size)
    everything = {items: count for items, count in everything.items() if not target or set(target) & set(items)}
    assert as_dict(result.itemsets) == getattr(oracle, keep)(everything)
    assert as_dict(result.maximal_itemsets) == oracle.maximal(everything)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("algorithm", [*EXACT[1:], "pairs"])
def test_target_and_exclude_equal_filtering(algorithm, seed):
    chance, baskets = random.Random(seed), oracle.random_baskets(seed + 300)
    items = sorted({item for basket in baskets for item in basket})
    excluded, *targets = chance.sample(items, min(len(items), chance.randint(2, 4)))
    rest = [[item for item in basket if item != excluded] for basket in baskets]
    max_size = 2 if algorithm == "pairs" else None

    def aimed(items):
        return bool(set(items) & set(targets))

    threshold = {"top": 8} if seed % 2 else {"min_count": 3}
    min_count = threshold.get("min_count") or oracle.top_count(rest, 8, max_size, aimed)
    result = mine(baskets, target=targets, exclude=excluded, **threshold, **own_options(algorithm, chance))
    everything = oracle.frequent(rest, min_count, max_size)
    assert as_dict(result.itemsets) == {items: count for items, count in everything.items() if aimed(items)}
    rules = {rule: n for rule, n in oracle.rules(everything, "0.1").items() if set(rule[1]) <= set(targets)}
    assert as_rules(result.rules) == as_rules(result.rule_quality) == rules
    assert one(result.run)["baskets"] == len(baskets)


@pytest.mark.parametrize("threshold", [{"min_support": 0.2}, {"min_count": 3}, {"top": 12}])
@pytest.mark.parametrize("algorithm", EXACT[1:])
def test_by_equals_looping(algorithm, threshold):
    segments = {"north": oracle.random_baskets(1), None: oracle.random_baskets(2), "tiny": [["a", "b"]]}
    rows = [(tid, basket, name) for name, baskets in segments.items() for tid, basket in enumerate(baskets)]
    frame = pd.DataFrame(rows, columns=["tid", "item", "store"])
    views = ["itemsets", "closed_itemsets", "negative_border", "rule_measures", "best_rules", "items"]

    def read(result, condition):
        rows = {view: getattr(result, view).filter(condition) for view in views}
        return {view: rounded(rows[view].project("COLUMNS(lambda c: c <> 'segment')")) for view in views}

    result = mine(frame, by="store", **threshold, **own_options(algorithm, random.Random(1)))
    assert result.rules.columns[0] == "segment"
    assert dict(result.run.project("segment, baskets").fetchall()) == {name: len(b) for name, b in segments.items()}
    together = {name: read(result, f"segment = '{name}'" if name else "segment IS NULL") for name in segments}
    assert together == {name: read(mine(baskets, **threshold), "true") for name, baskets in segments.items()}


@pytest.mark.parametrize("seed", range(6))
def test_recommend_and_evaluate(seed):
    baskets, others = oracle.random_baskets(seed + 510, most_items=6), oracle.random_baskets(seed + 600)
    result = mine(baskets, min_count=2, min_confidence=0.3)
    rules = oracle.rules(oracle.frequent(baskets, 2), "0.3")
    expected = {}
    for tid, basket in enumerate(others, 1):
        for (antecedent, consequent), (count, fired, _) in rules.items():
            for item in set(consequent) - set(basket) if set(antecedent) <= set(basket) else ():
                expected[tid, item] = max(expected.get((tid, item), 0), count / fired)
    suggested = records(result.recommend(table=others))
    assert {(row["tid"], row["item"]): row["confidence"] for row in suggested} == expected
    assert [row["confidence"] for row in suggested] == [
        row["confidence"] for row in sorted(suggested, key=lambda row: (row["tid"], -row["confidence"]))
    ]
    assert records(result.recommend(table=others, limit=1)) == [row for row in suggested if row["rank"] == 1]

    after, evaluated = oracle.counts(others), records(result.evaluate(others))
    assert len(evaluated) == len(rules)
    for row in evaluated:
        x, y = tuple(row["antecedent"]), tuple(row["consequent"])
        both = after[oracle.union(x, y)]
        assert (row["count_before"], row["count_after"], row["fired"]) == (rules[x, y][0], both, after[x])
        lift = both * len(others) / after[x] / after[y] if after[x] and after[y] else None
        assert row["lift_after"] == (lift and pytest.approx(lift))


@pytest.mark.parametrize("seed", range(40))
def test_options_combined_at_random(seed):
    chance = random.Random(seed)
    stores = chance.choice([["all"], ["north", "south", None]])
    segments = {store: oracle.random_baskets(chance.randrange(10**6), 40, 7) for store in stores}
    rows = [(tid, basket, store) for store, baskets in segments.items() for tid, basket in enumerate(baskets)]
    items = sorted({item for _, basket, _ in rows for item in basket})
    targets = chance.sample(items, chance.choice([0, 0, 1, min(2, len(items))]))
    excluded = [item for item in chance.sample("abcz", chance.randint(0, 2)) if item not in targets]
    keep, max_size = chance.choice(["all", "all", "closed", "maximal"]), chance.choice([None, None, 2, 3])
    threshold = chance.choice([{}, {"top": chance.randint(1, 15)}, {"min_count": chance.randint(1, 6)}])
    result = mine(
        pd.DataFrame(rows, columns=["tid", "item", "store"]),
        by="store" if len(stores) > 1 else None,
        **{"target": targets, "exclude": excluded, "keep": keep, "max_size": max_size},
        **threshold,
        **own_options(chance.choice(EXACT), chance),
    )

    def aimed(items):
        return not targets or bool(set(items) & set(targets))

    for store, baskets in segments.items():
        rest = [[item for item in basket if item not in excluded] for basket in baskets]
        min_count = threshold.get("min_count") or oracle.top_count(rest, threshold.get("top", 1000), max_size, aimed)
        everything = oracle.frequent(rest, min_count, max_size)
        expected = {items: count for items, count in everything.items() if aimed(items)}
        in_store = {"all": "true", None: "segment IS NULL"}.get(store, f"segment = '{store}'")
        assert as_dict(result.itemsets.filter(in_store)) == (
            expected if keep == "all" else getattr(oracle, keep)(expected)
        )
        if keep == "all":
            rules = oracle.rules(everything, "0.1").items()
            expected = {rule: counts for rule, counts in rules if not targets or set(rule[1]) <= set(targets)}
            assert as_rules(result.rules.filter(in_store)) == expected
