"""Suites that ask whether the answers of a bare run are real and useful, and what they cost."""

import warnings

import duckdb
import numba
import numpy as np
import pyarrow as pa
import scipy.sparse

import toolkit
from benchmarks import data
from benchmarks.measure import best_time, geometric_mean, heading, memory_ratio, ratio, row, seconds

_SEEDS = 20
_EASE_ITEMS, _EASE_PENALTY = 5000, 300


def _shops(bench):
    """Real baskets, whose tids rise with time."""
    found = [data.groceries(path) for path in bench.named("groceries.csv")]
    found += [data.online_retail(path) for path in bench.named("online_retail.csv*")]
    return [*found, data.journey("product_id", None), data.journey("product_category", None)]


def _numbered(source):
    """The distinct lines as two arrays of numbers from 0, basket by basket."""
    lines = duckdb.sql(f"""
        SELECT dense_rank() OVER (ORDER BY tid) - 1 AS tid, dense_rank() OVER (ORDER BY item) - 1 AS item
        FROM (SELECT DISTINCT tid, item FROM ({source.query})) ORDER BY tid, item""").fetchnumpy()
    return lines["tid"], lines["item"]


@numba.njit
def _swapped(tids, items, seed):
    """The items, swapped between baskets at random. Every basket's size and every item's count stay."""
    np.random.seed(seed)
    items, starts = items.copy(), np.searchsorted(tids, np.arange(tids[-1] + 2))
    for step in range(5 * len(items)):
        a, b = step % len(items), np.random.randint(len(items))
        one, other = items[starts[tids[a]] : starts[tids[a] + 1]], items[starts[tids[b]] : starts[tids[b] + 1]]
        if items[b] not in one and items[a] not in other:
            items[a], items[b] = items[b], items[a]
    return items


def _independent_columns(seed, cases=100_000, columns=12):
    values = (np.random.default_rng(seed).random((cases, columns)) ** 2 * 4).astype(int) + 4 * np.arange(columns)
    return np.repeat(np.arange(cases), columns), values.ravel()


def _sizes_only(seed, baskets=1_000_000, items=1000):
    """Baskets of very uneven size, each filled by independent draws from one catalogue."""
    chance = np.random.default_rng(seed)
    tids = np.repeat(np.arange(baskets), np.ceil(chance.lognormal(1.2, 0.9, baskets)).astype(int))
    return tids, (20 * (items / 20 + 1) ** chance.random(len(tids))).astype(int)


def shuffled(bench):
    """Best rules and avoided pairs where there are none to find."""

    def found(tids, items, counted="true"):
        result = toolkit.mine(pa.table({"tid": tids, "item": items}), db=connection)
        return len(result.best_rules), len(result.avoided_pairs.filter(counted))

    def report(name, real, runs):
        row(name, *(f"{count:,}" for count in real), *["-"] * (2 - len(real)), f"{runs.count((0, 0))} of {_SEEDS}")

    connection = duckdb.connect()
    heading("Nothing to find", "Data", "Best rules, as it is", "Avoided pairs, as it is", "Seeds with neither")
    for source in bench.chosen(_shops(bench)):
        tids, items = _numbered(source)
        runs = [found(tids, _swapped(tids, items, seed)) for seed in range(_SEEDS)]
        report(f"{source.name}, shuffled", found(tids, items), runs)
    other_columns = "items[1] // 4 <> items[2] // 4"  # two values of one column do avoid each other
    report("independent columns", (), [found(*_independent_columns(seed), other_columns) for seed in range(_SEEDS)])
    report("a million baskets that differ only in size", (), [found(*_sizes_only(seed)) for seed in range(_SEEDS)])


def _ease(earlier, carts):
    """The ten items that EASE (Steck, 2019) suggests for each cart. Both are matrices of baskets by items."""
    common = np.argsort(-earlier.sum(axis=0), kind="stable")[:_EASE_ITEMS]
    earlier, carts = earlier[:, common], carts[:, common]
    inverse = np.linalg.inv((earlier.T @ earlier).toarray() + _EASE_PENALTY * np.eye(len(common)))
    scores = carts @ (np.eye(len(common)) - inverse / inverse.diagonal())
    scores[carts.nonzero()] = -np.inf
    return common[np.argpartition(-scores, 10, axis=1)[:, :10]]


def hit_rate(bench):
    """How often ten suggestions hold a hidden item, beside best sellers and EASE."""
    heading("Hit rate", "Data", "Baskets", "Best sellers", "EASE", "toolkit", "toolkit / EASE")
    warnings.simplefilter("ignore", toolkit.ToolkitWarning)  # later baskets have new items
    ratios = []
    for source in bench.chosen(_shops(bench)):
        tids, items = _numbered(source)
        sizes, chance = np.bincount(tids), np.random.default_rng(0)
        matrix, cut = scipy.sparse.csr_array((np.ones(len(tids)), (tids, items))), int(0.8 * len(sizes))
        tested = np.sort(chance.permutation(cut + np.flatnonzero(sizes[cut:] > 1))[:10_000])
        hidden = items[np.searchsorted(tids, tested) + chance.integers(sizes[tested])]
        carts = matrix[tested].tolil()
        carts[np.arange(len(tested)), hidden] = 0
        result = toolkit.mine(pa.table({"tid": tids[tids < cut], "item": items[tids < cut]}))
        shown = pa.table(dict(zip(("tid", "item"), carts.nonzero(), strict=True)))
        suggested = result.recommend(table=shown, limit=10).project("tid, item").fetchnumpy()
        ours = np.sum(hidden[suggested["tid"]] == suggested["item"]) / len(tested)
        ease = np.mean((_ease(matrix[:cut], carts.tocsr()) == hidden[:, None]).any(axis=1))
        sellers = np.argsort(-matrix[:cut].sum(axis=0), kind="stable")[:2000].tolist()
        plain = np.mean(
            [
                item in [seller for seller in sellers[: 10 + len(cart)] if seller not in cart][:10]
                for item, cart in zip(hidden, carts.rows, strict=True)
            ]
        )
        ratios.append(ours / ease)
        row(source.name, f"{len(tested):,}", *(f"{rate:.3f}" for rate in (plain, ease, ours)), f"{ours / ease:.2f}x")
    row("**Geometric mean**", "", "", "", "", geometric_mean(ratios, 2))


def bare(bench):
    """A bare run, partners included, beside the `implicit` library's 20 nearest items; then one cart."""
    heading("A bare run", "Data", "toolkit", "Peak", "implicit", "its memory", "One cart")
    sized = [data.synthetic(rows) for rows in ([bench.rows] if bench.rows else [14_700_000, 100_000_000])]
    for source in bench.chosen([data.journey("product_id", None), *sized]):
        source = source._replace(min_count=None)
        ours, theirs = bench.warm("toolkit", source), bench.warm("implicit", source)
        with bench.copy(source) as path, toolkit.mine(db=path) as result:
            cart = [item for (item,) in result.items.order("count DESC").limit(5, 100).project("item").fetchall()]
            one_cart = best_time(lambda result=result, cart=cart: result.recommend(cart, limit=10).fetchall(), 10)
        cells = f"{ours.peak / 1e6:,.0f} MB", ratio(theirs, ours), memory_ratio(theirs, ours), seconds(one_cart)
        row(source.name, seconds(ours.seconds), *cells)
