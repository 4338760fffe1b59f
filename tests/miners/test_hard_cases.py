"""Small inputs on which miners commonly go wrong."""

import duckdb
import pytest
from support import ALL, EXACT, as_dict, mine, one, parse, records, refused, short, values

import toolkit
from toolkit.miners.settings import Settings

pytestmark = pytest.mark.many_cases

every_algorithm = pytest.mark.parametrize("algorithm", ALL)
any_size = pytest.mark.parametrize("algorithm", [*EXACT, "sample"])
LONG_BASKET = [list(range(28))]


def labels(relation):
    return {"".join(x) + ">" + "".join(y) for x, y in relation.project("antecedent, consequent").fetchall()}


@every_algorithm
def test_support_is_inclusive_and_exact(algorithm):
    result = mine(parse("ab x7; c x93"), min_support=0.07, algorithm=algorithm)
    assert short(result.itemsets) == {"a": 7, "b": 7, "ab": 7, "c": 93}


@pytest.mark.parametrize("support", [5 / 6, "5/6", "83.3%"])
def test_a_float_stands_for_its_fraction(support):
    assert short(mine(parse("a x5; b"), min_support=support).itemsets) == {"a": 5}


@every_algorithm
def test_confidence_is_inclusive(algorithm):
    result = mine(parse("ab x3; a; c"), min_count=1, min_confidence=0.75, algorithm=algorithm)
    assert labels(result.rules) == {"a>b", "b>a"}
    rule = one(result.rule_measures, "antecedent = ['a']")
    assert [rule[cell] for cell in ("f11", "f10", "f01", "f00")] == [3, 1, 0, 1]
    assert all(value >= 0 for value in rule.values() if isinstance(value, float))


@every_algorithm
@pytest.mark.parametrize("bad", [{"min_support": 0}, {"min_support": 2.0}, {"min_confidence": 1.5}])
def test_bad_thresholds(algorithm, bad):
    with refused(toolkit.UsageError, match="--" + next(iter(bad)).replace("_", "-")):
        mine([["a"]], algorithm=algorithm, **bad)


@every_algorithm
def test_maximal_sets_of_count_one(algorithm):
    assert short(mine(parse("xy; xz; z"), min_count=1, algorithm=algorithm).maximal_itemsets) == {
        "xy": 1,
        "xz": 1,
    }


@any_size
def test_no_hidden_size_cap(algorithm):
    assert len(mine(parse("pqrst"), min_count=1, algorithm=algorithm).itemsets) == 31
    assert len(mine(parse("abcdefghijkl x2"), min_count=2, algorithm=algorithm).itemsets) == 4095


@any_size
def test_rules_from_all_sizes(algorithm):
    result = mine(parse("abc x3; ab; bc"), min_count=2, min_confidence=0.8, algorithm=algorithm)
    assert labels(result.rules) == {"a>b", "c>b", "ac>b", "b>a", "b>c"}


@any_size
def test_item_in_every_basket(algorithm):
    result = mine(parse("zab x2; za; zc"), min_count=2, algorithm=algorithm)
    assert short(result.itemsets) == {"z": 4, "a": 3, "az": 3, "b": 2, "bz": 2, "ab": 2, "abz": 2}


@every_algorithm
def test_repeats_count_once(algorithm):
    rows = "(1,'a'), (1,'a'), (1,'b'), (2,'a'), (2,'b'), (3,'b')"
    assert short(mine(values(rows), min_count=2, algorithm=algorithm).itemsets) == {"a": 2, "b": 3, "ab": 2}
    result = mine(values(rows), min_count=3, algorithm=algorithm)
    assert (short(result.itemsets), one(result.run)["repeats"]) == ({"b": 3}, 1)


@every_algorithm
def test_nulls(algorithm):
    result = mine(values("(1,'a'), (1,NULL), (2,'a'), (2,'b'), (3,NULL), (NULL,'z')"), min_count=1, algorithm=algorithm)
    assert short(result.itemsets) == {"a": 2, "b": 1, "ab": 1}
    assert result.run.project("baskets, null_items, null_tids").fetchall() == [(3, 2, 1)]


@every_algorithm
def test_empty_results_are_typed(algorithm):
    result = mine(parse("a; b; c"), min_support=0.3, algorithm=algorithm)
    assert (len(result.itemsets), len(result.rules)) == (3, 0)
    for threshold in ({"min_support": 0.9}, {}):
        result = mine(parse("a; b; c"), algorithm=algorithm, **threshold)
        assert result.itemsets.fetchall() == result.rule_quality.fetchall() == []
        assert [str(result.itemsets.types[0]), str(result.rules.types[1])] == ["VARCHAR[]"] * 2
        assert result.summary()["itemsets"] == 0


@pytest.mark.parametrize("source", [[], [[]], values("(1, 'a')").limit(0), values("(NULL, 'a'), (1, NULL)")])
def test_a_source_with_no_baskets_fails_and_keeps_the_results(source):
    result = mine(parse("ab x2"))
    with pytest.raises(toolkit.ToolkitError, match="The source has no baskets"):
        mine(source)
    assert short(result.itemsets) == {"a": 2, "b": 2, "ab": 2}


def test_a_support_that_we_printed_asks_for_its_own_count():
    for support in (21 / 303, repr(21 / 303)):
        assert short(mine(parse("a x21; b x20; c x262"), min_support=support).itemsets) == {"a": 21, "c": 262}
    baskets = 30_000_001
    for count in range(1, 10**6, 9973):
        assert Settings.parse({"min_support": repr(count / baskets)}).min_counts([baskets]) == [count]
    assert Settings.parse({"min_support": "0.07000000000000000001"}).min_counts([100]) == [8]
    assert len(mine(parse("ab x21; a x282"), min_count=1, min_confidence=repr(21 / 303)).rules) == 2


@every_algorithm
def test_hub_among_many_items(algorithm):
    source = duckdb.sql("SELECT range AS tid, unnest([-1, range]) AS item FROM range(100000)")
    result = mine(source, min_count=2, algorithm=algorithm)
    assert as_dict(result.itemsets) == {(-1,): 100_000}
    assert len(result.items) == 100_001


@any_size
def test_one_long_basket(algorithm):
    assert len(mine(LONG_BASKET, min_count=1, max_size=2, algorithm=algorithm).itemsets) == 406
    with refused(toolkit.TooManyItemsets, match=r"--min-count 2 fits\.\n.*--keep.*--max-size"):
        mine(LONG_BASKET, min_count=1, algorithm=algorithm)


@pytest.mark.parametrize("keep", ["closed", "maximal"])
def test_one_long_basket_condensed(keep):
    assert as_dict(mine(LONG_BASKET, min_count=1, keep=keep).itemsets) == {tuple(range(28)): 1}


def test_a_tie_is_redundant():
    result = mine(parse("abe x2; be; a; c"), min_count=1)
    to_e = result.rule_quality.filter("consequent = ['e']")
    assert (labels(to_e.filter("redundant")), labels(to_e.filter("NOT redundant"))) == (
        {"ab>e"},
        {"a>e", "b>e"},
    )


@every_algorithm
def test_target_keeps_the_counts_of_all_baskets(algorithm):
    rule = one(mine(parse("ae x2; a; b"), min_count=1, target="e", algorithm=algorithm).rules)
    assert (rule["label"], rule["confidence"], rule["lift"]) == ("{a} => {e}", 2 / 3, 4 / 3)


@every_algorithm
def test_null_is_a_segment(algorithm):
    source = values("(1,'a','north'), (2,'a',NULL), (2,'b',NULL)", "tid, item, region")
    result = mine(source, min_count=1, by="region", algorithm=algorithm)
    assert set(result.itemsets.project("segment, label, support").fetchall()) == {
        ("north", "{a}", 1), (None, "{a}", 1), (None, "{b}", 1), (None, "{a, b}", 1),
    }  # fmt: skip


def test_recommend_each_item_once():
    suggested = records(mine(parse("abx x2; ax; ay; b"), min_count=1).recommend(["a", "b"]))
    assert [(row["rank"], row["item"], row["confidence"]) for row in suggested] == [
        (1, "x", 1),
        (2, "y", 0.25),
    ]


def test_recommend_for_more_baskets_than_are_matched_at_once():
    carts = duckdb.sql("SELECT range AS tid, 'a' AS item FROM range(120000)")
    suggested = mine(parse("ab"), min_count=1).recommend(table=carts)
    assert suggested.aggregate("count(*), count(DISTINCT tid), min(item)").fetchall() == [(120_000, 120_000, "b")]


def test_evaluate():
    rule = one(mine(parse("ab"), min_count=1).evaluate(parse("ab; a x2; c")), "antecedent = ['a']")
    assert (rule["fired"], rule["count_after"], rule["confidence_after"], rule["lift_after"]) == (
        3,
        1,
        1 / 3,
        4 / 3,
    )
