"""The kernels on inputs large and odd enough to reach every path. CI also runs this with bounds checks on."""

import random
from collections import defaultdict

import numpy as np
import pytest
from support import as_dict, mine

from toolkit.kernels import lcm
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.limits import ItemLimits
from toolkit.kernels.rows import Rows, offsets
from toolkit.kernels.runtime import Workers

pytestmark = pytest.mark.slow


def by_intersection(baskets, min_count, max_size=99):
    """Eclat on Python integers: an oracle for inputs too large to enumerate."""
    holders = defaultdict(int)
    for tid, basket in enumerate(baskets):
        for item in basket:
            holders[item] |= 1 << tid
    found = {}

    def extend(prefix, options):
        options = [(item, tids) for item, tids in options if tids.bit_count() >= min_count]
        for at, (item, tids) in enumerate(options):
            found[(*prefix, item)] = tids.bit_count()
            if len(prefix) + 1 < max_size:
                extend((*prefix, item), [(other, tids & theirs) for other, theirs in options[at + 1 :]])

    extend((), sorted(holders.items()))
    return found


def condense(itemsets, keep):
    covered = {
        items[:at] + items[at + 1 :]
        for items, count in itemsets.items()
        for at in range(len(items))
        if keep == "maximal" or itemsets.get(items[:at] + items[at + 1 :]) == count
    }
    return {items: count for items, count in itemsets.items() if items not in covered}


def shaped(shape):
    chance = random.Random(shape)
    if shape == "sparse":  # many items to each conditional problem: conditional trees
        return [{int(900 * chance.random() ** 2.5) for _ in range(chance.randint(1, 14))} for _ in range(16_000)], 5
    if shape == "dense":  # wide vectors, and paths that merge
        return [{item for item in range(22) if chance.random() < 0.95 - item / 70} for _ in range(9000)], 2600
    kinds = [set(chance.sample(range(30), 9)) for _ in range(60)]  # large weights
    return [kind for kind in kinds for _ in range(chance.randint(1, 700))], 800


@pytest.mark.parametrize("shape", ["sparse", "dense", "repeated"])
def test_larger_inputs(shape):
    baskets, min_count = shaped(shape)
    expected = by_intersection(baskets, min_count)
    assert max(map(len, expected)) > 3
    for method in (
        {"algorithm": "fpgrowth", "threads": 3},
        {"algorithm": "son", "chunks": 2},
        {"algorithm": "apriori"},
    ):
        assert as_dict(mine(baskets, min_count=min_count, **method).itemsets) == expected
    for keep in ("closed", "maximal"):
        result = mine(baskets, min_count=min_count, keep=keep, algorithm="fpgrowth")
        assert as_dict(result.itemsets) == condense(expected, keep)
    top = sorted((count for items, count in expected.items() if len(items) > 1), reverse=True)[499]
    assert mine(baskets, top=500, algorithm="fpgrowth").summary(0)["min_count"] == top


def test_a_tree_that_outgrows_its_hash_table():
    chance = random.Random(3)
    baskets = [chance.sample(range(60), 5) for _ in range(80_000)]
    assert as_dict(mine(baskets, min_count=40, threads=1, algorithm="fpgrowth").itemsets) == by_intersection(
        baskets, 40
    )


@pytest.mark.parametrize("method", [{"algorithm": name} for name in ("fpgrowth", "son", "pairs", "toivonen")])
def test_more_than_65535_frequent_items(method):
    baskets = [[item, item + 1] for item in range(0, 70_000, 2)] * 2
    expected = {items: 2 for a, b in baskets for items in ((a,), (b,), (a, b))}
    assert as_dict(mine(baskets, min_count=2, **method).itemsets) == expected


@pytest.mark.parametrize("algorithm", ["fpgrowth", "pairs", "son"])
def test_baskets_of_thousands_of_items(algorithm):
    chance = random.Random(1)
    baskets = [chance.sample(range(6000), 3000) for _ in range(12)]
    assert as_dict(mine(baskets, min_count=9, max_size=2, algorithm=algorithm).itemsets) == by_intersection(
        baskets, 9, 2
    )


@pytest.mark.parametrize("depth", [100, 1500])
def test_itemsets_deeper_than_64(depth):
    nested = [list(range(size)) for size in range(1, depth + 1)]
    closed = mine(nested, min_count=1, keep="closed", algorithm="fpgrowth")
    assert as_dict(closed.itemsets) == {tuple(basket): depth + 1 - len(basket) for basket in nested}
    assert as_dict(mine(nested, min_count=1, keep="maximal").itemsets) == {tuple(range(depth)): 1}


def test_output_that_outgrows_its_first_buffer():
    chance = random.Random(2)
    baskets = [chance.sample(range(1, 13), 6) for _ in range(200)]
    rows = Rows(offsets(np.full(200, 6)), np.array(baskets, np.int32).ravel())
    limits, expected = ItemLimits(np.full(13, 3), 99, 10**6), by_intersection(baskets, 3)

    def read(found):
        sets = np.split(found.sets.items, found.sets.starts[1:-1])
        return dict(zip((tuple(items.tolist()) for items in sets), found.counts.tolist(), strict=True))

    assert read(TreeMiner(rows, limits, Workers(2)).mine(limits, capacity=5)) == expected
    assert read(lcm.mine(rows, limits, False, Workers(2), capacity=5)) == condense(expected, "closed")
