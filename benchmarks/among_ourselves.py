"""Suites that compare our algorithms with each other, and one size with another."""

import subprocess
import time

import duckdb

import toolkit
from benchmarks import data
from benchmarks.measure import agree, cli, heading, memory_ratio, ratio, row, script, seconds

_ALGORITHMS = ("auto", "fpgrowth", "son", "toivonen", "sample", "apriori", "pcy")


def _inputs(bench):
    files = [source for source in bench.files() if source.name in ("retail, 88", "mushroom, 812")]
    small = data.Input("sparse 20,000 rows", data.sparse(20_000), 5)
    return bench.chosen([small, *files, data.journey("product_category", 500), data.synthetic(bench.rows or 5_000_000)])


def algorithms(bench):
    """Every algorithm in a warm process, and `auto` against the best as a whole process too."""
    heading("Algorithms, warm", "Data, count", *_ALGORITHMS, "auto / best")
    for source in _inputs(bench):
        timings = {name: bench.warm("toolkit", source, algorithm=name) for name in _ALGORITHMS}
        agree(source, *(timing for name, timing in timings.items() if name != "sample"))
        times = [timing.seconds for timing in timings.values()]
        row(source.name, *map(seconds, times), f"{times[0] / min(times):.2f}")
    heading("Algorithms, whole process", "Data, count", "auto", "fpgrowth", "apriori", "auto / best")
    for source in _inputs(bench):
        with bench.copy(source) as path:
            mine = "mine", "--db", path, "--min-count", source.min_count
            times = [cli(*mine, "--algorithm", name) for name in ("auto", "fpgrowth", "apriori")]
        row(source.name, *map(seconds, times), f"{times[0] / min(times):.2f}")


def pcy(bench):
    """The counters that the pair pass holds."""
    heading("PCY's pair pass", "Data, count", "Apriori's counters", "PCY's counters", "Fewer by", "Buckets")
    for source in _inputs(bench)[1:]:
        with bench.copy(source) as path, duckdb.connect(path) as connection:
            counters = []
            for name in ("apriori", "pcy"):
                passes = toolkit.mine(db=connection, min_count=source.min_count, max_size=2, algorithm=name).passes
                counters += [
                    count for (count,) in passes.filter("size = 2").order("position").project("counters").fetchall()
                ]
        plain, buckets, hashed = counters
        row(source.name, f"{plain:,}", f"{hashed:,}", f"{plain / hashed:.1f}x", f"{buckets:,}")


def scale(bench):
    """Ten times the rows, beside pyfim, and under a memory limit."""
    heading("Scale", "Data", "Itemsets", "toolkit", "Peak", "Against a tenth", "pyfim", "pyfim's memory")
    rows, earlier = bench.rows or 100_000_000, None
    for source in bench.chosen([data.synthetic(rows // 10), data.synthetic(rows)]):
        ours, theirs = bench.warm("toolkit", source), bench.pyfim(source)
        growth = f"{ours.seconds / earlier.seconds:.1f}x" if earlier else "-"
        cells = (
            seconds(ours.seconds),
            f"{ours.peak / 1e6:,.0f} MB",
            growth,
            ratio(theirs, ours),
            memory_ratio(theirs, ours),
        )
        row(source.name, agree(source, ours, theirs), *cells)
        earlier = ours


def memory(bench):
    """--memory-limit 1GB, on a table and on shuffled Parquet."""
    source = data.synthetic(bench.rows or 100_000_000)
    parquet = data.database(source, bench.work).with_suffix(".parquet")
    if not parquet.exists():
        shuffled = f"FROM ({source.query}) ORDER BY hash(tid * 50021 + item)"
        duckdb.execute(f"SET enable_progress_bar = false; COPY ({shuffled}) TO {data.quoted(parquet)}")
    heading(f"Memory limit, {source.name}", "Source", "Itemsets", "No limit", "Peak", "1GB", "Peak", "Slower by")
    for name, options in {"table": {}, "shuffled Parquet": {"query": f"FROM {data.quoted(parquet)}"}}.items():
        free, bound = (
            bench.warm("toolkit", source, **options),
            bench.warm("toolkit", source, memory_limit="1GB", **options),
        )
        cells = [cell for timing in (free, bound) for cell in (seconds(timing.seconds), f"{timing.peak / 1e6:,.0f} MB")]
        row(name, agree(source, free, bound), *cells, ratio(bound, free))


def billion(bench):
    """A billion rows under --memory-limit 2GB, as a whole process. It needs 20 GB of disk."""
    source = data.synthetic(bench.rows or 1_000_000_000)
    heading("A billion rows", "Data", "Itemsets", "toolkit mine", "Peak")
    path, options = data.database(source, bench.work), {"min_count": source.min_count, "memory_limit": "2GB"}
    began = time.perf_counter()
    peak = subprocess.check_output(script("toolkit", path, "once", **options))
    taken = time.perf_counter() - began
    with duckdb.connect(path) as connection:
        itemsets = len(toolkit.open(connection).itemsets)
        connection.execute("DROP SCHEMA mined CASCADE")
    row(source.name, f"{itemsets:,}", seconds(taken), f"{int(peak) / 1e6:,.0f} MB")
