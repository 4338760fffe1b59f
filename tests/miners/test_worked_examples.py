"""The textbook examples, those in datasets/ among them."""

import pytest
from support import EXACT, ROOT, as_dict, mine, one, short

pytestmark = pytest.mark.many_cases


def example(name, **options):
    return mine(query=f"FROM '{ROOT / 'datasets' / name}.csv'", **options)


def initials(relation):
    return {"".join(sorted(item[0] for item in row[0])) for row in relation.fetchall()}


@pytest.mark.parametrize("algorithm", EXACT)
@pytest.mark.parametrize(
    ("name", "min_count", "frequent", "closed", "maximal", "border"),
    [
        ("drinks", 3, 7, "b c j m bc bm cj", "bc bm cj", "p bj cm jm"),
        ("closed_and_maximal", 2, 14, "C D E AC BC CE DE ABC ACD", "CE DE ABC ACD", "AE BD BE CDE"),
        ("all_frequent", 2, 15, "B AB BD ABD BCD ABCD", "ABCD", ""),
        (
            "fp_tree",
            2,
            19,
            "A B C D E AB AC AD BC BD CD CE ABC ABD ACD ADE BCD",
            "CE ABC ABD ACD ADE BCD",
            "BE ACE CDE ABCD",
        ),
    ],
)
def test_condensed_results(algorithm, name, min_count, frequent, closed, maximal, border):
    result = example(name, min_count=min_count, algorithm=algorithm)
    assert len(result.itemsets) == frequent
    assert initials(result.closed_itemsets) == set(closed.split())
    assert initials(result.maximal_itemsets) == set(maximal.split())
    assert initials(result.negative_border) == set(border.split())


def test_counts_and_confidences():
    assert short(example("all_frequent", min_count=2).closed_itemsets) == {
        "B": 5, "AB": 4, "BD": 4, "ABD": 3, "BCD": 3, "ABCD": 2,
    }  # fmt: skip
    with_e = example("fp_tree", min_count=2).find_itemsets(item="E")
    assert short(with_e) == {"E": 3, "AE": 2, "CE": 2, "DE": 2, "ADE": 2}
    assert one(example("drinks", min_count=2).rules, "label = '{beer, milk} => {coke}'")["confidence"] == 2 / 4
    rule = one(example("diapers", min_count=2).rules, "label = '{Diaper, Milk} => {Beer}'")
    assert (rule["support"], rule["confidence"]) == (0.4, 2 / 3)


def test_high_confidence_with_lift_below_one():
    rule = one(example("tea_and_coffee", min_count=1).rules, "label = '{Tea} => {Coffee}'")
    assert (rule["confidence"], rule["lift"]) == (0.75, pytest.approx(5 / 6))


@pytest.mark.parametrize(("both", "lift", "leverage"), [(420, 1, 0), (500, 500 / 420, 0.08), (300, 300 / 420, -0.12)])
def test_independence_is_exact(both, lift, leverage):
    students = [["swim", "bike"]] * both + [["swim"]] * (600 - both) + [["bike"]] * (700 - both) + [[]] * (both - 300)
    rule = one(mine(students, min_count=1).rules, "label = '{swim} => {bike}'")
    assert (rule["lift"], rule["leverage"]) == (lift, pytest.approx(leverage, abs=0))


def test_lift_puts_typos_first_and_best_rules_does_not():
    documents = (
        [["hong", "kong"]] * 1900 + [["hong"], ["kong"]] * 100 + [["teh", "adn"]] + [["a", str(n)] for n in range(7899)]
    )
    result = mine(documents, min_count=1)
    assert [row[0] for row in result.find_rules(limit=4).project("lift").fetchall()] == [10_000, 10_000, 4.75, 4.75]
    assert one(result.find_rules(best=True, limit=1))["label"] == "{hong} => {kong}"


@pytest.mark.parametrize("algorithm", EXACT)
def test_three_groups(algorithm):
    result = example("three_groups", min_count=5, algorithm=algorithm)
    assert len(result.itemsets) == 3069
    assert as_dict(result.closed_itemsets) == as_dict(result.maximal_itemsets)
    assert len(result.closed_itemsets) == 3
