"""Runs benchmark suites and prints Markdown tables. Use an idle machine."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import after_mining, against_peers, among_ourselves, evidence, rules
from benchmarks.measure import Bench

SUITES = {
    suite.__name__: suite
    for suite in (
        *(against_peers.auto, against_peers.shapes, against_peers.others, against_peers.condensed),
        *(against_peers.apriori, against_peers.pairs, against_peers.process),
        *(rules.rules, rules.dense_rules, rules.best),
        *(among_ourselves.algorithms, among_ourselves.pcy, among_ourselves.scale, among_ourselves.memory),
        among_ourselves.billion,
        *(after_mining.views, after_mining.commands, after_mining.report, after_mining.segments),
        *(evidence.shuffled, evidence.hit_rate, evidence.bare),
    )
}


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="suites:\n" + "\n".join(f"  {name:12}{suite.__doc__}" for name, suite in SUITES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("suites", nargs="*", default=["auto", "others"], help="default: auto others")
    parser.add_argument("--data", type=Path, help="a folder of basket files (*.dat, groceries.csv, online_retail.csv)")
    parser.add_argument("--rows", type=int, help="the size of the synthetic data")
    parser.add_argument("--only", default="", help="only the inputs with this in their name")
    parser.add_argument("--timeout", type=float, default=300, help="seconds before a contender is given up")
    parser.add_argument("--work", type=Path, help="keep generated databases here between runs")
    given = parser.parse_args()
    if unknown := set(given.suites) - SUITES.keys():
        parser.error(f"no such suite: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as temporary:
        work = given.work or Path(temporary)
        work.mkdir(parents=True, exist_ok=True)
        for name in given.suites:
            SUITES[name](Bench(given.data, work, given.rows, given.timeout, given.only))


main()
