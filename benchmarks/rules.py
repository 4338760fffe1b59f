"""Suites for the rule views: against pyfim, and on results so dense that they have millions of rules."""

import json
import subprocess
import sys
import time

import duckdb

import toolkit
from benchmarks import data
from benchmarks.contenders import peak_memory
from benchmarks.measure import agree, best_time, geometric_mean, heading, ratio, row, seconds

_LIKE_PYFIM = "antecedent, consequent, count, confidence, lift"
_LEADING = {
    "view": lambda result: result.connection.sql("FROM mined.best_rules LIMIT 20"),
    "varied": lambda result: result.find_rules(best=True, varied=True, limit=20),
}


def rules(bench):
    """From the table to every one-item rule in Arrow, beside pyfim's `arules`."""
    heading("One-item rules", "Data, count", "Rules", "pyfim's columns", "pyfim", "Every column", "pyfim")
    ratios = [], []
    for source in bench.chosen(
        [*bench.files(), data.journey("product_category", 500), data.journey("product_type", 100)]
    ):
        theirs, cells = bench.warm("pyfim_rules", source), []
        for columns, values in zip((_LIKE_PYFIM, "*"), ratios, strict=True):
            ours = bench.warm("toolkit_rules", source, columns=columns)
            values.append(theirs.seconds / ours.seconds)
            cells += [seconds(ours.seconds), ratio(theirs, ours)]
        row(source.name, agree(source, ours, theirs), *cells)
    row("**Geometric mean**", "", "", geometric_mean(ratios[0]), "", geometric_mean(ratios[1]))


def dense_rules(bench):
    """All rules of mushroom at count 1,625 and confidence 0.8, and those of one item."""
    heading("Rules of mushroom", "Listing", "Rules", "Seconds")
    for path in bench.named("mushroom.dat"):
        with bench.copy(data.Input("", data.basket_file(path), None)) as file, duckdb.connect(file) as connection:
            connection.execute("SET enable_progress_bar = false")
            result = toolkit.mine(db=connection, min_count=1625, min_confidence=0.8)
            every = f"{len(result.rules):,}"
            row("The view: highest lift", every, seconds(best_time(result.rules.aggregate("max(lift)").fetchall, 2)))
            row("The view: to Arrow", every, seconds(best_time(result.rules.to_arrow_table, 1)))
            row("`rules`", every, seconds(best_time(result.find_rules(limit=20).fetchall, 2)))
            for item in (38, 94):
                for flag, side in {"item": "item", "if": "antecedent", "then": "consequent"}.items():
                    taken = best_time(result.find_rules(limit=20, **{side: item}).fetchall, 2)
                    row(f"`rules --{flag} {item}`", f"{len(result.find_rules(**{side: item})):,}", seconds(taken))


def best(bench):
    """The first 20 best rules, at the default confidence and with any consequent."""
    heading("Best rules", "Data, count", "`best_rules LIMIT 20`", "Peak", "`rules --best --varied`", "Peak")
    for source in bench.chosen(bench.files()):
        with bench.copy(source) as path:
            toolkit.mine(db=path, min_count=source.min_count).close()
            runs = [
                json.loads(subprocess.check_output([sys.executable, "-m", __name__, path, listing]))
                for listing in _LEADING
            ]
        row(source.name, *(cell for taken, peak in runs for cell in (seconds(taken), f"{peak / 1e6:,.0f} MB")))


if __name__ == "__main__":  # one listing in a process of its own, for its memory
    with toolkit.open(sys.argv[1]) as opened:
        began = time.perf_counter()
        _LEADING[sys.argv[2]](opened).fetchall()
        print(json.dumps([time.perf_counter() - began, peak_memory()]))
