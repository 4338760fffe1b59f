"""Suites that set us beside other miners. A ratio is theirs over ours, so above 1 we are ahead."""

import os
import tempfile
import time

import psutil

from benchmarks import data
from benchmarks.measure import (
    agree,
    cli,
    geometric_mean,
    heading,
    memory_ratio,
    ratio,
    row,
    script,
    seconds,
    whole_process,
)


def _usual(bench):
    journeys = [data.journey("product_category", 500), data.journey("product_id", 10)]
    return [*bench.files(), *journeys]


def _against_pyfim(bench, title, inputs):
    heading(title, "Data, count", "Itemsets", "toolkit", "Peak", "pyfim", "on a re-run", "pyfim's memory")
    firsts, agains = [], []
    for source in bench.chosen(inputs):
        ours, again, theirs = (
            bench.warm("toolkit", source),
            bench.warm("toolkit", source, again=True),
            bench.pyfim(source),
        )
        firsts.append(theirs.seconds / ours.seconds)
        agains.append(theirs.seconds / again.seconds)
        cells = seconds(ours.seconds), f"{ours.peak / 1e6:,.0f} MB", ratio(theirs, ours), ratio(theirs, again)
        row(source.name, agree(source, ours, again, theirs), *cells, memory_ratio(theirs, ours))
    row("**Geometric mean**", "", "", "", geometric_mean(firsts), geometric_mean(agains), "")


def auto(bench):
    """`auto` beside pyfim."""
    _against_pyfim(bench, "auto", [*_usual(bench), data.synthetic(bench.rows or 14_700_000)])


def shapes(bench):
    """`auto` beside pyfim on unusual shapes."""
    _against_pyfim(bench, "Unusual shapes", data.shapes(bench.rows or 5_000_000))


def apriori(bench):
    """`apriori`, which is all SQL, beside pyfim."""
    heading("SQL Apriori", "Data, count", "Itemsets", "apriori", "Peak", "pyfim")
    ratios = []
    for source in bench.chosen(_usual(bench)[:-1]):
        ours, theirs = bench.warm("toolkit", source, algorithm="apriori"), bench.pyfim(source)
        ratios.append(theirs.seconds / ours.seconds)
        cells = seconds(ours.seconds), f"{ours.peak / 1e6:,.0f} MB", f"{ratios[-1]:.2f}x"
        row(source.name, agree(source, ours, theirs), *cells)
    row("**Geometric mean**", "", "", "", geometric_mean(ratios, 2))


def others(bench):
    """`auto` and `apriori` beside rusket, mlxtend and efficient-apriori."""
    heading(
        "Other libraries",
        *("Data, count", "auto", "rusket", "its memory", "apriori", "mlxtend", "its memory", "efficient-apriori"),
    )
    for source in bench.chosen(_usual(bench)[:-1]):
        ours, in_sql = bench.warm("toolkit", source), bench.warm("toolkit", source, algorithm="apriori")
        rusket, mlxtend, efficient = (bench.warm(name, source) for name in ("rusket", "mlxtend", "efficient_apriori"))
        agree(source, ours, in_sql, rusket, mlxtend, efficient)
        row(
            source.name,
            *(seconds(ours.seconds), ratio(rusket, ours), memory_ratio(rusket, ours), seconds(in_sql.seconds)),
            f"{ratio(mlxtend, in_sql)} ({seconds(mlxtend.seconds)})",
            memory_ratio(mlxtend, in_sql),
            f"{ratio(efficient, in_sql)} ({seconds(efficient.seconds)})",
        )


def condensed(bench):
    """--keep closed and maximal beside pyfim."""
    deep = {"mushroom": 8, "chess": 1000}
    inputs = bench.files()
    inputs += [
        data.Input(f"{name}, {count:,}", source.query, count)
        for name, count in deep.items()
        for source in inputs
        if source.name.startswith(name)
    ]
    heading("Closed and maximal", "Data, count", "Closed", "toolkit", "pyfim", "Maximal", "toolkit", "pyfim")
    ratios = {"closed": [], "maximal": []}
    for source in bench.chosen(inputs):
        cells = []
        for keep, values in ratios.items():
            ours, theirs = bench.warm("toolkit", source, keep=keep), bench.pyfim(source, keep=keep)
            values.append(theirs.seconds / ours.seconds)
            cells += [agree(source, ours, theirs), seconds(ours.seconds), ratio(theirs, ours)]
        row(source.name, *cells)
    row("**Geometric mean**", "", "", geometric_mean(ratios["closed"]), "", "", geometric_mean(ratios["maximal"]))


def pairs(bench):
    """`pairs` beside fastapriori."""
    heading("Pairs", "Data", "Pairs", "toolkit", "fastapriori", "its memory")
    rows = bench.rows or 10_000_000
    few_items = data.Input(f"{rows / 1e6:g}M rows, 1,000 items", data.sparse(rows, items=1000), 1)
    for source in bench.chosen([data.synthetic(rows), data.synthetic(3 * rows), few_items]):
        ours, theirs = bench.warm("toolkit", source, algorithm="pairs", smallest=2), bench.warm("fastapriori", source)
        row(
            source.name,
            agree(source, ours, theirs),
            seconds(ours.seconds),
            ratio(theirs, ours),
            memory_ratio(theirs, ours),
        )


def process(bench):
    """`toolkit mine` as a whole process, beside a script that does the same with a peer."""
    heading("Whole process", "Data, count", "toolkit mine", "with an empty cache", "Peer", "Ratio")
    for path in bench.named("groceries.csv"):
        for count in (50, 10):
            source = data.Input(f"Groceries, {count}", data.basket_file(path, ",", "VARCHAR"), count)
            _whole(bench, source, "mlxtend", confidence=0.1)
    middling = [source for source in bench.files() if source.name == "T10I4D100K, 100"]
    for source in [*middling, data.journey("product_id", 10), data.synthetic(bench.rows or 14_700_000)]:
        _whole(bench, source, "pyfim")


def _whole(bench, source, peer, **options):
    def first_run(environment):
        with bench.copy(source) as path:
            return cli("mine", "--db", path, "--min-count", source.min_count, times=1, env=environment)

    if not bench.chosen([source]):
        return
    with bench.copy(source) as path:
        theirs = whole_process(*script(peer, path, "once", min_count=source.min_count, **options))
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty}
        cold = first_run(environment)
        while any(
            "toolkit.cli.compile_kernels" in (one.info["cmdline"] or ()) for one in psutil.process_iter(["cmdline"])
        ):
            time.sleep(0.5)
        ours = min(first_run(environment) for _ in range(4))
    row(source.name, seconds(ours), seconds(cold), f"{peer}, {seconds(theirs)}", f"{theirs / ours:.1f}x")
