"""What the tests share."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest

import toolkit

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("TOOLKIT_DATA", ROOT.parent / "shared" / "data"))
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="set TOOLKIT_DATA to the folder of public data sets")

EXACT = ["auto", "apriori", "pcy", "fpgrowth", "son", "toivonen"]
ALL = [*EXACT, "sample", "pairs"]
VIEWS = [
    *("itemsets", "closed_itemsets", "maximal_itemsets", "negative_border"),
    *("rules", "rule_measures", "rule_quality", "best_rules", "items", "run", "passes"),
]
PAIR_VIEWS = ["partners", "avoided_pairs"]

_shared = duckdb.connect()


def old_python():
    """A Python that has DuckDB 1.4."""
    if not os.environ.get("TOOLKIT_OLD_PYTHON") and not os.environ.get("TOOLKIT_NO_SKIPS"):
        pytest.skip("set TOOLKIT_OLD_PYTHON to a Python that has DuckDB 1.4")
    return os.environ["TOOLKIT_OLD_PYTHON"]


def mine(source=None, **options):
    """On one connection, which saves making the views each time. A result holds until the next call."""
    return toolkit.mine(source, **{"db": _shared} | options)


@contextmanager
def refused(kind, match):
    """Expects an error whose message, as the command line words it, has the pattern."""
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(match, message := getattr(caught.value, "with_flags", str(caught.value))), message


def parse(text):
    """`ab x2; c` is the baskets {a, b}, {a, b}, {c}."""
    baskets = []
    for part in text.split(";"):
        items, _, times = part.strip().partition(" x")
        baskets += [list(items)] * int(times or 1)
    return baskets


def as_dict(relation):
    rows = relation.project("items, count").fetchall()
    found = {tuple(items): count for items, count in rows}
    assert len(found) == len(rows), "an itemset is listed twice"
    return found


def as_rules(relation):
    rows = relation.project("antecedent, consequent, count, antecedent_count, consequent_count").fetchall()
    found = {(tuple(row[0]), tuple(row[1])): row[2:] for row in rows}
    assert len(found) == len(rows), "a rule is listed twice"
    return found


def short(relation):
    """Itemsets of one-letter items as {"ab": 3}."""
    return {"".join(items): count for items, count in as_dict(relation).items()}


def records(relation):
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def rounded(relation):
    """The rows, sorted, without the last digits that the order of a sum can change."""
    rows = ([f"{value:.8g}" if isinstance(value, float) else value for value in row] for row in relation.fetchall())
    return sorted(map(repr, rows))


def one(relation, condition="true"):
    [record] = records(relation.filter(condition))
    return record


def values(rows, columns="tid, item"):
    """A relation of literal rows, on a connection of its own."""
    return duckdb.connect().sql(f"FROM (VALUES {rows}) AS source({columns})")


def command(*args):
    return [sys.executable, "-m", "toolkit", *map(str, args)]


def cli(*args, **how):
    done = subprocess.run(command(*args), capture_output=True, encoding="utf-8", timeout=300, **how)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def without_privileges():
    """What to put before a command. Root ignores permissions, unless it gives up the right to."""
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("running as root, without setpriv")
    return ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []


def make_db(path, baskets, table="baskets"):
    """A file that DuckDB 1.4 can open too."""
    with duckdb.connect(path, config={"storage_compatibility_version": "v1.4.0"}) as connection:
        connection.execute(
            f"CREATE TABLE {table} AS SELECT tid, unnest(items) AS item "
            "FROM (SELECT generate_subscripts($1, 1) AS tid, unnest($1) AS items)",
            [baskets],
        )
    return path
