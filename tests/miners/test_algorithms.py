"""What is particular to each algorithm, as `passes` shows it."""

import random

import duckdb
import oracle
import pytest
from support import ALL, EXACT, as_dict, mine, one, parse, records, refused, short

import toolkit
from toolkit.miners import auto, local, memory

pytestmark = pytest.mark.many_cases

SHOP = """
    SELECT range // 6 * 10 AS tid, CAST(200 * pow(hash(range * 7919) % 1000 / 1000, 3) AS INTEGER) AS item
    FROM range({rows}) ORDER BY hash(range)"""


def passes(result, step):
    return [row for row in records(result.passes.order("position")) if step in row["step"]]


def test_apriori_reports_joining_and_pruning():
    result = mine(parse("mcb; mpj; mb; cj; mpb; mcbj; cbj; bc"), min_count=3, algorithm="apriori")
    levels = result.passes.filter("size > 0").order("size").project("size, candidates, pruned, frequent").fetchall()
    assert levels == [(1, 5, 0, 4), (2, 6, 0, 3)]
    result = mine(parse("ab x2; ac x2; b x9; c x9"), min_count=2, algorithm="apriori")
    assert result.passes.filter("size = 3").project("candidates, pruned, counters").fetchall() == [(1, 1, 0)]


@pytest.mark.parametrize("baskets", [300, 6000])
def test_apriori_with_wide_words(baskets):
    chance = random.Random(baskets)
    data = [[item for item in "abcdefg" if chance.random() < 0.75] for _ in range(baskets)]
    result = mine(data, min_count=baskets // 5, algorithm="apriori")
    assert as_dict(result.itemsets) == oracle.frequent(data, baskets // 5)


def test_a_frequent_bucket_without_a_frequent_pair():
    result = mine(parse("ab; ac; bc"), min_count=2, algorithm="pcy", buckets=1)
    assert short(result.itemsets) == {"a": 2, "b": 2, "c": 2}
    assert [row["counters"] for row in passes(result, "hash")] == [1]
    assert result.passes.filter("step = 'level 2'").project("pruned, counters, frequent").fetchall() == [(0, 3, 0)]


def test_pcy_saves_counters():
    query, counters = SHOP.format(rows=6000), {}
    for algorithm in ("apriori", "pcy"):
        level = one(mine(query=query, min_count=12, algorithm=algorithm).passes, "step = 'level 2'")
        counters[algorithm] = level["counters"]
    assert counters["pcy"] < counters["apriori"] / 3
    assert level["pruned"] > level["candidates"] / 2


@pytest.mark.parametrize(("baskets", "counters", "size"), [("abc; cd", 6, 4 * 6), ("ab; c; d; e", 1, 12)])
def test_pairs_picks_the_smaller_counters(baskets, counters, size):
    counted = one(mine(parse(baskets), min_count=1, algorithm="pairs").passes, "size = 2")
    assert (counted["counters"], counted["bytes"]) == (counters, size)


def test_a_failed_toivonen_round_is_repeated():
    baskets, failed = oracle.random_baskets(5, most_baskets=200), 0
    for seed in range(6):
        result = mine(baskets, min_support=0.3, algorithm="toivonen", sample_fraction=0.03, seed=seed)
        assert as_dict(result.itemsets) == oracle.frequent(baskets, 0.3 * len(baskets))
        *earlier, last = (row["frequent"] for row in passes(result, "negative border"))
        assert all(earlier) and not last
        failed += len(earlier)
    assert failed >= 3


def test_toivonen_reports_the_border_size():
    baskets = oracle.random_baskets(5)
    result = mine(baskets, min_support=0.3, algorithm="toivonen", sample_fraction=1)
    assert one(result.passes, "step LIKE '%border'")["candidates"] == len(result.negative_border) > 0


@pytest.mark.parametrize("chunks", [4, 5, 9])
def test_son_with_uneven_and_empty_chunks(chunks):
    result = mine(parse("ab; ab; ab; cd; c; d; e"), min_count=2, algorithm="son", chunks=chunks)
    assert short(result.itemsets) == {"a": 3, "b": 3, "ab": 3, "c": 2, "d": 2}
    assert len(passes(result, "pass 1")) == chunks
    assert [(row["candidates"], row["frequent"]) for row in passes(result, "pass 2")] == [(6, 5)]  # cd, in one chunk


@pytest.mark.parametrize(
    "method", [{"algorithm": "son", "chunks": 8}, {"algorithm": "toivonen", "sample_fraction": 0.5}]
)
def test_small_chunks_and_samples_do_not_explode(method):
    baskets = [list(range(40))] * 2 + [[item] for item in range(40)]
    result = mine(baskets, min_count=3, **method)
    assert as_dict(result.itemsets) == {(item,): 3 for item in range(40)}


def test_sample_has_no_false_positives():
    query = SHOP.format(rows=60_000)
    exact = as_dict(mine(query=query, min_count=60).itemsets)
    result = mine(query=query, min_count=60, algorithm="sample", sample_fraction=0.1)
    found = as_dict(result.itemsets)
    assert found.items() < exact.items()
    assert len(found) > 0.7 * len(exact)
    assert one(result.run)["exact"] is False
    with pytest.raises(toolkit.ToolkitError, match="toivonen"):
        _ = result.maximal_itemsets
    assert as_dict(mine(query=query, min_count=60, algorithm="sample").itemsets) == exact


def test_unverified_counts_are_estimates():
    result = mine(parse("ab x600; ac x400"), min_count=100, algorithm="sample", sample_fraction=0.25, no_verify=True)
    found = short(result.itemsets)
    assert (found["a"], found["ab"] + found["ac"], found["ab"] % 4) == (1000, 1000, 0)
    assert found["ab"] == pytest.approx(600, abs=100)
    assert result.summary()["top_rules"]


def test_a_seed_gives_the_same_sample_at_any_thread_count():
    query = f"SELECT md5(tid::VARCHAR) AS tid, item FROM ({SHOP.format(rows=400_000)})"

    def sampled(seed, threads):
        options = {"algorithm": "sample", "sample_fraction": 0.05, "no_verify": True}
        return as_dict(mine(query=query, min_count=500, seed=seed, threads=threads, **options).itemsets)

    assert sampled(1, 1) == sampled(1, 4) != sampled(2, 4)


@pytest.mark.parametrize("algorithm", ALL)
@pytest.mark.parametrize("threshold", [{"min_count": 2}, {"top": 60}])
def test_the_limit_is_exact_and_the_threshold_named_fits(algorithm, threshold):
    baskets = oracle.random_baskets(5)
    size = len(mine(baskets, algorithm=algorithm, **threshold).itemsets)
    assert len(mine(baskets, algorithm=algorithm, max_itemsets=size, **threshold).itemsets) == size
    with pytest.raises(toolkit.TooManyItemsets) as refusal:
        mine(baskets, algorithm=algorithm, max_itemsets=size - 1, **threshold)
    assert 0 < len(mine(baskets, algorithm=algorithm, min_count=refusal.value.min_count).itemsets) < size


@pytest.mark.parametrize("algorithm", ["apriori", "fpgrowth"])
def test_top_passes_over_an_explosion_below_it(algorithm):
    baskets = [list(range(40))] * 2 + [list(range(11))] * 3
    assert len(mine(baskets, algorithm=algorithm).itemsets) == 2047
    with refused(toolkit.TooManyItemsets, match="--min-count 3 fits"):
        mine(baskets, top=5000, algorithm=algorithm)


@pytest.mark.parametrize(
    "options",
    [{"min_count": 150}, {"top": 300}, {"min_support": 0.001, "by": "half"}, {"min_count": 150, "target": 3}],
)
@pytest.mark.slow
def test_beyond_memory(options, tmp_path):
    path = tmp_path / "lines.parquet"
    duckdb.execute(f"COPY (SELECT *, tid % 20 AS half FROM ({SHOP.format(rows=1_200_000)})) TO '{path}'")

    def mined(**more):
        result = toolkit.mine(query=f"FROM '{path}'", db=tmp_path / "out.duckdb", **options, **more)
        with result:
            rows = result.itemsets.order("ALL").fetchall(), result.rules.order("ALL").fetchall()
            return result.run.project("algorithm").fetchall()[0], rows

    algorithm, rows = mined(memory_limit="300MB")
    assert (algorithm, rows) == (("son",), mined(algorithm="fpgrowth")[1])
    with refused(toolkit.ToolkitError, match="Use --algorithm auto or son"):
        mined(memory_limit="300MB", algorithm="fpgrowth")
    assert {file.name for file in tmp_path.iterdir()} == {"lines.parquet", "out.duckdb"}


def test_auto_moves_to_son_on_a_small_machine(monkeypatch):
    query = "SELECT range // 3 AS tid, range % 5 AS item FROM range(2100000)"
    assert memory.free_memory() > 0
    monkeypatch.setattr(memory, "free_memory", lambda: 60_000_000)
    result = mine(query=query, min_count=200_000)
    assert one(result.run)["algorithm"] == "son"
    assert as_dict(result.itemsets)[0, 1] == 280_000


@pytest.mark.parametrize("algorithm", ["auto", "apriori", "fpgrowth"])
def test_the_default_threshold_survives_a_tiny_segment_of_ties(algorithm):
    query = """
        SELECT range % 2 AS tid, range // 2 AS item, 'tiny' AS store FROM range(80)
        UNION ALL SELECT range // 2, range % 2, 'plain' FROM range(10)"""
    result = mine(query=query, by="store", algorithm=algorithm)
    assert dict(result.run.project("segment, min_count").fetchall()) == {"plain": 2, "tiny": 3}
    assert as_dict(result.itemsets) == {(0,): 5, (1,): 5, (0, 1): 5}
    with pytest.raises(toolkit.TooManyItemsets, match="small segment"):
        mine(query=query, by="store", top=1000, algorithm=algorithm)


@pytest.mark.parametrize("algorithm", [*EXACT, "sample"])
@pytest.mark.parametrize("length", [12, 16, 30, 300])
def test_the_default_threshold_stops_above_the_ties(algorithm, length):
    result = mine([list(range(length))] * 2 + [[0, 1]], algorithm=algorithm)
    assert as_dict(result.itemsets) == {(0,): 3, (1,): 3, (0, 1): 3}
    assert result.summary()["above_ties"] == 1


@pytest.mark.parametrize("algorithm", ALL)
def test_the_default_threshold_rises_to_fit_the_limit(algorithm):
    assert short(mine(parse("abcd x2; ab"), max_itemsets=5, algorithm=algorithm).itemsets) == {"a": 3, "b": 3, "ab": 3}


def test_the_default_threshold_stops_above_the_ties_beyond_memory():
    query = "SELECT range // 30 AS tid, range % 30 AS item FROM range(1200000) UNION ALL SELECT -1, unnest([0, 1])"
    result = mine(query=query, memory_limit="300MB")
    assert one(result.run)["algorithm"] == "son"
    assert as_dict(result.itemsets) == {(0,): 40_001, (1,): 40_001, (0, 1): 40_001}


@pytest.mark.parametrize("keep", ["closed", "maximal"])
def test_a_sample_lists_only_sets_that_are_closed_or_maximal(keep):
    baskets = oracle.random_baskets(5, most_baskets=200)
    expected = getattr(oracle, keep)(oracle.frequent(baskets, 0.3 * len(baskets)))
    for seed in range(4):
        result = mine(baskets, min_support=0.3, keep=keep, algorithm="sample", sample_fraction=0.03, seed=seed)
        assert as_dict(result.itemsets) == expected


@pytest.mark.parametrize("target", [None, 0])
def test_the_summary_of_a_huge_rule_view_is_bounded(target):
    baskets = [list(range(20))] * 30 + [[0, 99]] * 40 + [[97, 98]] * 900
    summary = mine(baskets, min_count=2, min_confidence=0, target=target).summary()  # 3^20 rules
    assert (summary["rules"], summary["top_rules_are_best"]) == (None, True)
    assert summary["top_rules"][0]["confidence"] == 1


@pytest.mark.parametrize(
    ("work", "start_up", "algorithm"),
    [
        (auto.Workload(1000), 0.35, "apriori"),
        (auto.Workload(1000), None, "fpgrowth"),
        (auto.Workload(1000, pairs=10**8), 0.35, "fpgrowth"),
        (auto.Workload(10**7), 2.5, "apriori"),
        (auto.Workload(10**7), 0.35, "fpgrowth"),
        (auto.Workload(10**9, fits_memory=False), None, "son"),
        (auto.Workload(10**9, show_sql=True), None, "apriori"),
    ],
)
def test_auto_chooses_by_its_inputs(work, start_up, algorithm):
    assert auto.choose(work, start_up).algorithm == algorithm


@pytest.mark.parametrize(("start_up", "algorithm"), [(99, "apriori"), (0.001, "fpgrowth"), (None, "fpgrowth")])
@pytest.mark.parametrize("threshold", [{"min_count": 2}, {}])
def test_each_branch_of_auto_is_exact(monkeypatch, start_up, algorithm, threshold):
    monkeypatch.setattr(local, "start_up_seconds", lambda: start_up)
    baskets = [list("abcdefghi")] * 2 + oracle.random_baskets(3)[:9]
    result = mine(baskets, **threshold)
    assert (one(result.run)["algorithm"], as_dict(result.itemsets)) == (algorithm, oracle.frequent(baskets, 2))
    assert len(result.evaluate(baskets).filter("count_before = count_after")) == len(result.rules)
