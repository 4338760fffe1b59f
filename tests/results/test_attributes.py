"""Names, categories, customers and values, by their definitions; and comparing groups."""

import random

import duckdb
import oracle
import pandas as pd
import pytest
from support import mine, one, records, refused, rounded

import toolkit
from toolkit.miners import memory

pytestmark = pytest.mark.many_cases

PLANTED = [(("i03", "i09"), 0.1), (("i02", "i04", "i07"), 0.1)]
KNOWN = {"label": "name", "category": "category", "customer": "customer", "value": "amount"}


def lines(baskets, customers):
    """Item i03 is called I03, is in category 3 % 4, and costs 3 + 1."""
    rows = [
        (tid, item, item.upper(), int(item[1:]) % 4, customers[tid], int(item[1:]) + 1, tid % 2)
        for tid, basket in enumerate(baskets)
        for item in basket
    ]
    return pd.DataFrame(rows, columns=["tid", "item", "name", "category", "customer", "amount", "store"])


def shop(seed):
    chance = random.Random(seed)
    baskets = oracle.uneven_baskets(seed, 900, 10, PLANTED)
    baskets = [sorted({*basket} - {"i01" if "i00" in basket else ""}) for basket in baskets if basket]
    return baskets, [chance.choice([None, f"c{chance.randrange(150)}"]) for _ in baskets]


def assert_by_definition(result, baskets, customers, condition="true"):
    model = oracle.SizeModel(baskets)

    def check(row, x, y):
        buyers = {customers[tid] or tid for tid, basket in enumerate(baskets) if {*x, *y} <= {*basket}}
        assert row["customers"] == len(buyers)
        assert row["same_category"] == any(int(a[1:]) % 4 == int(b[1:]) % 4 for a in x for b in y)
        if "items" not in row:
            evidence = model.evidence(x, y)[1] * len(buyers) / row["count"]
            worth = (row["count"] - model.expected(x, y)[1]) * sum(int(item[1:]) + 1 for item in y)
            assert (row["evidence"], row["extra_value"]) == pytest.approx((evidence, worth), abs=1e-6)

    rules, partners = records(result.rule_quality.filter(condition)), records(result.find_partners().filter(condition))
    assert max(len(rule["antecedent"]) for rule in rules) == 2
    for rule in rules:
        check(rule, tuple(rule["antecedent"]), tuple(rule["consequent"]))
        assert rule["label"] == "{{{}}} => {{{}}}".format(
            *(", ".join(rule[side]).upper() for side in ("antecedent", "consequent"))
        )
    for row, earlier in zip(partners, partners[:1] + partners, strict=False):
        check(row, (row["item"],), (row["partner"],))
        assert (row["item_label"], row["partner_label"]) == (row["item"].upper(), row["partner"].upper())
        assert row["rank"] == 1 or row["evidence"] <= earlier["evidence"]
    for row in records(result.avoided_pairs.filter(condition)):
        check(row, row["items"][:1], row["items"][1:])


@pytest.mark.parametrize("options", [{"algorithm": "apriori"}, {"algorithm": "fpgrowth"}, {"target": "I07"}])
def test_every_column(options):
    baskets, customers = shop(0)
    result = mine(lines(baskets, customers), min_count=12, max_size=3, partners=4, **KNOWN, **options)
    assert_by_definition(result, baskets, customers)
    assert one(result.avoided_pairs, "count = 0")["label"] == "{I00, I01}"
    assert result.items.filter("item = 'i06'").project("label, category, value").fetchall() == [("I06", "2", 7)]


def test_by_and_beyond_memory(monkeypatch):
    baskets, customers = shop(1)
    options = {"min_count": 12, "max_size": 3, "partners": 4, "by": "store"} | KNOWN
    result = mine(lines(baskets, customers), **options)
    for store in 0, 1:
        assert_by_definition(result, baskets[store::2], customers[store::2], f"segment = {store}")
    expected = rounded(result.partners), rounded(result.best_rules)
    monkeypatch.setattr(memory.Budget, "chunks", lambda self, lines: 3)
    result = mine(lines(baskets, customers), **options)
    assert (rounded(result.partners), rounded(result.best_rules)) == expected
    with refused(toolkit.ToolkitError, match="without --by"):
        result.compare("store")


def test_names():
    rows = "(1, 1, 'tea'), (2, 1, 'tea '), (3, 1, 'chai'), (4, 1, NULL), (1, 2, 'milk'), (2, 3, 'milk'), (1, 4, '')"
    source = {"query": f"FROM (VALUES {rows}) v(tid, item, name)", "label": "name", "min_count": 1}
    result = mine(**source)
    assert sorted(result.items.project("item, label").fetchall()) == [
        (1, "tea"),
        (2, "milk (2)"),
        (3, "milk (3)"),
        (4, "4"),
    ]
    assert one(result.find_rules(antecedent="milk (3)"))["antecedent"] == [3]
    assert rounded(result.recommend(["tea"])) == rounded(result.recommend([1]))
    with pytest.raises(toolkit.ToolkitError, match=r"Several items are called 'milk'.*'milk \(2\)'"):
        result.find_rules(item="milk")
    assert len(mine(exclude="tea", **source).items) == 3


def test_across_within_and_the_best_sellers_of_a_category():
    baskets, customers = shop(0)
    result = mine(lines([*baskets, ["i13"], *[["i14", "i18"]] * 9], customers + [None] * 10), category="category")
    for find in result.find_rules, result.find_partners:
        across, within = find(across=True), find(within=True)
        assert 0 < len(within) == len(find()) - len(across) < len(find())
    assert {row["same_category"] for row in records(result.find_rules(best=True, across=True))} == {False}
    assert one(result.find_partners("i01", avoided=True, across=True))["items"] == ["i00", "i01"]
    assert result.summary()["top_rules_are_across"]
    suggested = records(result.recommend(["i13"], limit=4))
    assert [int(row["item"][1:]) % 4 == 1 for row in suggested] == [True, True, True, False]
    with refused(toolkit.ToolkitError, match="Mine again with --category"):
        mine(baskets).find_rules(within=True)


@pytest.fixture(scope="module")
def habits():
    """Each customer has three favourites. Three pairs are shared by all, the last of them only in summer."""
    chance, rows = random.Random(0), []
    favourites = [chance.sample(range(6, 300), 3) for _ in range(200)]
    for tid in range(12_000):
        customer, season = chance.randrange(200), chance.choice(["summer", "winter"])
        basket = {item for item in favourites[customer] if chance.random() < 0.6}
        basket |= set(chance.sample(range(300), chance.choice([1, 2, 4, 12])))
        for pair in [(0, 1), (2, 3), (4, 5)][: 3 if season == "summer" else 2]:
            basket |= set(pair) if chance.random() < 0.04 else {item for item in pair if chance.random() < 0.03}
        basket |= {item for item in (4, 5) if season == "winter" and chance.random() < 0.06}
        rows += [(tid, item, customer, season) for item in basket]
    connection = duckdb.connect()
    connection.from_df(pd.DataFrame(rows, columns=["tid", "item", "customer", "season"])).create("baskets")
    return toolkit.mine(db=connection, customer="customer")


def test_habits_make_no_rule(habits):
    assert {oracle.union(*row[:2]) for row in habits.best_rules.fetchall()} == {(0, 1), (2, 3), (4, 5)}
    assert len(habits.rule_quality.filter("verdict = 'few customers'")) > 100
    assert len(toolkit.mine(db=habits.connection, schema="naive").best_rules) > 100


def test_compare_flags_the_seasonal_pair_alone(habits):
    rows = records(habits.compare("season"))
    assert len(rows) == 12
    assert {oracle.union(row["antecedent"], row["consequent"]) for row in rows if row["differs"]} == {(4, 5)}
    baskets = habits.connection.sql("SELECT season, list(item) FROM baskets GROUP BY season, tid").fetchall()
    models = {
        season: oracle.SizeModel([items for when, items in baskets if when == season])
        for season in ("summer", "winter")
    }
    for row in rows:
        count, expected = {}, {}
        for season, model in models.items():
            here = season == row["segment"]
            count[here], expected[here] = (
                model.count((*row["antecedent"], *row["consequent"])),
                model.expected(row["antecedent"], row["consequent"])[1],
            )
        figures = count[True], count[True] / expected[True], count[False] / expected[False]
        assert (row["count"], row["adjusted_lift"], row["adjusted_lift_elsewhere"]) == pytest.approx(figures)


@pytest.mark.parametrize("groups", [2, 400])
def test_a_random_split_flags_nothing(habits, groups):
    rows = records(habits.compare(f"hash(tid * 7919) % {groups}"))
    assert (len(rows), any(row["differs"] for row in rows)) == (6 * groups, False)
