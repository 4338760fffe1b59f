"""Suites that set us beside other miners. A ratio is theirs over ours, so above 1 we are ahead."""

import os
import tempfile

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
    heading("Whole process", "Data, count", "toolkit mine", "with no kernel cache", "Peer", "Ratio")
    for path in bench.named("groceries.csv"):
        for count in (50, 10):
            source = data.Input(f"Groceries, {count}", data.basket_file(path, ",", "VARCHAR"), count)
            _whole(bench, source, "mlxtend", confidence=0.1)
    for source in [
        data.journey("product_id", 10),
        data.synthetic(bench.rows or 14_700_000),
        *data.shapes(5_000_000)[2:3],
    ]:
        _whole(bench, source, "pyfim")


def _whole(bench, source, peer, **options):
    if not bench.chosen([source]):
        return
    with bench.copy(source) as path, tempfile.TemporaryDirectory() as empty:
        theirs = whole_process(*script(peer, path, "once", min_count=source.min_count, **options))
        mine = "mine", "--db", path, "--min-count", source.min_count
        cold = cli(*mine, times=1, env=os.environ | {"NUMBA_CACHE_DIR": empty})
        ours = min(cli(*mine, "--schema", f"run_{number}", times=1) for number in range(5))
    row(source.name, seconds(ours), seconds(cold), f"{peer}, {seconds(theirs)}", f"{theirs / ours:.1f}x")
