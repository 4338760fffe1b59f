"""The script of --show-sql follows the data: run later, it gives what mining then would."""

import duckdb
import oracle
import pytest
from support import PAIR_VIEWS, VIEWS, rounded

import toolkit

pytestmark = pytest.mark.many_cases

PLANTED = [(("i01", "i05"), 0.1), (("i02", "i04", "i07"), 0.15)]


def add(connection, baskets, first=0):
    rows = [f"({first + n}, '{item}')" for n, basket in enumerate(baskets) for item in basket]
    connection.execute(
        f"INSERT INTO baskets SELECT *, tid % 2 + (tid > 999)::INT, tid % 97 "
        f"FROM (VALUES {', '.join(rows)}) t(tid, item)"
    )


def shop(baskets):
    connection = duckdb.connect()
    connection.execute("CREATE TABLE baskets (tid INT, item TEXT, store INT, who INT)")
    connection.execute(
        "CREATE TABLE products AS SELECT 'i0' || range AS item, 'name ' || range AS name, range AS price FROM range(6)"
    )
    add(connection, baskets)
    return connection


def exact_columns(view):
    """Sums of floats depend on their order, so the profile that they come from is compared instead."""
    return view.project(
        ", ".join(f'"{one}"' for one, kind in zip(view.columns, view.types, strict=True) if kind.id != "double")
    )


def stored(connection, schema):
    result, found = toolkit.open(connection, schema), {}
    for view in {*VIEWS, *PAIR_VIEWS} - {"passes", "run", "rule_measures"}:
        try:
            found[view] = rounded(exact_columns(getattr(result, view)))
        except toolkit.ToolkitError:
            found[view] = None
    run = result.run.project("* EXCLUDE (started_at, seconds, reason, algorithm, options)")
    private = (
        f"FROM {schema}._toolkit_sample",
        f"SELECT above_ties, source_fingerprint, band_sizes, band_baskets, band_weights FROM {schema}._toolkit_run",
        f"SELECT id, band_counts, value FROM {schema}._toolkit_items",
    )
    return found, rounded(run), [rounded(connection.sql(query)) for query in private]


@pytest.mark.parametrize(
    "options",
    [
        {"min_support": "5%"},
        {},
        {"top": 30},
        {"min_count": 25, "algorithm": "pcy", "target": "i07", "exclude": "i00"},
        {"min_support": 0.07, "by": "store", "partners": 3},
        {"top": 10, "by": "store", "keep": "closed", "algorithm": "pcy"},
        {"min_support": "1/6", "max_size": 2, "where": "who > 3"},
        {"min_support": "5%", "partners": 2, "join": "products", "label": "name", "value": "price", "customer": "who"},
    ],
    ids=str,
)
def test_after_an_append(options):
    connection = shop(oracle.uneven_baskets(1, 300, 9, PLANTED))
    script = toolkit.mine(db=connection, show_sql=True, **options).sql
    toolkit.mine(db=connection, schema="expected", **options)
    assert stored(connection, "mined") == stored(connection, "expected")
    add(connection, oracle.uneven_baskets(2, 700, 11, PLANTED), first=900)
    connection.execute("INSERT INTO baskets VALUES (-5, NULL, 0, 1), (NULL, 'i01', 0, 1), (901, 'i01', 1, 28)")
    connection.execute(script)
    toolkit.mine(db=connection, schema="expected", **options)
    assert stored(connection, "mined") == stored(connection, "expected")
    assert connection.sql("FROM duckdb_variables()").fetchall() == []
    assert toolkit.open(connection).source_changed() is False


def test_a_bare_script_stops_above_ties():
    connection = shop([list("abc")] * 5)
    script = toolkit.mine(db=connection, show_sql=True, max_size=3).sql
    add(connection, [[f"x{n}" for n in range(90)]] * 2, first=10)
    connection.execute(script)
    summary = toolkit.open(connection).summary()
    assert (summary["min_count"], summary["above_ties"], summary["itemsets"]) == (3, 1, 7)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            "INSERT INTO baskets SELECT 50 + range // 9, range % 9, 0, 0 FROM range(45)",
            "more than this script's 5 levels",
        ),
        ("DELETE FROM baskets", "no baskets"),
        ("INSERT INTO products FROM products", "several rows for one key"),
    ],
    ids=["levels", "empty", "join"],
)
def test_it_fails_and_publishes_nothing(change, message):
    connection = shop([list("ab")] * 5)
    script = toolkit.mine(db=connection, show_sql=True, min_count=2, join="products").sql
    connection.execute(change)
    failures = []
    for statement in connection.extract_statements(script):  # as a client does that goes on after an error
        try:
            connection.execute(statement).fetchall()
        except duckdb.Error as error:
            failures.append(str(error))
    assert message in failures[0]
    assert connection.sql("SELECT label, count FROM mined.itemsets WHERE size = 2").fetchall() == [("{a, b}", 5)]
