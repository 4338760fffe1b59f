"""Every kind of source, key and item."""

import contextlib
import datetime
import decimal
import random
import uuid

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import as_dict, mine, one, records, refused, short, values

import toolkit
from toolkit.miners.settings import Settings

pytestmark = pytest.mark.many_cases

LINES = {"tid": [1, 1, 2, 2, 3], "item": ["a", "b", "a", "b", "b"]}
ANSWER = {"a": 2, "b": 3, "ab": 2}
both_engines = pytest.mark.parametrize("algorithm", ["apriori", "fpgrowth"])


@pytest.mark.parametrize(
    "make",
    [
        lambda: pd.DataFrame(LINES),
        lambda: pd.DataFrame(LINES).astype({"item": "category"}),
        lambda: pl.DataFrame(LINES),
        lambda: pl.LazyFrame(LINES),
        lambda: pa.table(LINES),
        lambda: pa.table(LINES).to_reader(),
        lambda: duckdb.from_arrow(pa.table(LINES)),
        lambda: [("a", "b"), {"b", "a"}, ["b", "b"]],
        lambda: (list(basket) for basket in ["ab", "ab", "b"]),
        lambda: [["a", "b"], ["a", "b"], ["b", float("nan"), None]],
        lambda: pd.Series([["a", "b"], ["a", "b"], ["b"]]),
        lambda: pd.DataFrame({"item": [["a", "b"], ["a", "b"], ["b"]]}),
    ],
)
def test_python_sources(make):
    assert short(toolkit.mine(make(), min_count=2, algorithm="fpgrowth").itemsets) == ANSWER


def test_lists_of_uuids_and_lists_to_evaluate_on():
    a, b = uuid.UUID(int=1), uuid.UUID(int=2)
    assert as_dict(mine([[b, a], [a]], min_count=1).itemsets) == {(a,): 2, (b,): 1, (a, b): 1}
    result = mine(values("(1, 'a'), (1, 'b')", "receipt, sku"), tid="receipt", item="sku", min_count=1)
    assert one(result.evaluate([["a", "b"], ["a"]]), "antecedent = ['a']")["confidence_after"] == 0.5


@pytest.mark.parametrize("source", [["ab", "c"], [["a", 1]], 7, {"tid": [1]}])
def test_sources_that_are_not_baskets(source):
    with pytest.raises(toolkit.UsageError, match=r"list of items|one type"):
        mine(source)


@both_engines
@pytest.mark.parametrize(
    ("kind", "low", "high"),
    [
        ("TINYINT", -128, 127),
        ("BIGINT", -(2**63), 2**63 - 1),
        ("BIGINT", -(2**63), 1 - 2**63),
        ("UBIGINT", 2**64 - 2, 2**64 - 1),
        ("HUGEINT", -(2**100), 2**100),
        ("DOUBLE", -0.5, 1e300),
        ("DECIMAL(5,2)", decimal.Decimal("1.50"), decimal.Decimal("10.25")),
        ("VARCHAR", "", "é{\"'}"),
        ("UUID", uuid.UUID(int=1), uuid.UUID(int=2**127)),
        ("DATE", datetime.date(1999, 1, 1), datetime.date(2030, 1, 1)),
        ("BOOLEAN", False, True),
        ("BLOB", b"\x00", b"\xff"),
        ("STRUCT(n INTEGER, m INTEGER)", {"n": 1, "m": None}, {"n": 2, "m": 2}),
    ],
)
def test_any_type_as_tid_and_item(algorithm, kind, low, high):
    connection = duckdb.connect()
    connection.execute(f"CREATE TABLE baskets (tid {kind}, item {kind})")
    connection.executemany("INSERT INTO baskets VALUES (?, ?)", [(low, high), (low, low), (high, low)])
    result = toolkit.mine(db=connection, min_count=1, algorithm=algorithm)
    assert result.find_itemsets().project("items, count").fetchall() == [([low], 2), ([high], 1), ([low, high], 1)]
    assert result.itemsets.types[0] == duckdb.list_type(duckdb.sqltype(kind))
    assert result.recommend(table="baskets").project("tid, item").fetchall() == [(high, high)]


@both_engines
def test_list_items(algorithm):
    source = values("(1, ['a', 'b', 'a']), (2, ['b', NULL]), (2, ['a']), (3, []), (4, NULL), (5, ['b'])")
    result = mine(source, min_count=2, algorithm=algorithm)
    assert (short(result.itemsets), one(result.run)["baskets"]) == (ANSWER, 5)
    arrays = mine(values("(1, ['a', 'b']::VARCHAR[2])"), min_count=1, algorithm=algorithm)
    assert short(arrays.itemsets) == {"a": 1, "b": 1, "ab": 1}


@both_engines
def test_composite_keys_do_not_merge(algorithm):
    source = values("('1', '11', 'a'), ('11', '1', 'b'), ('1', '11', 'c'), ('1', NULL, 'd')", "till, receipt, item")
    result = mine(source, tid=["till", "receipt"], min_count=1, algorithm=algorithm)
    assert short(result.itemsets) == {"a": 1, "b": 1, "c": 1, "ac": 1}


@pytest.fixture
def shop():
    connection = duckdb.connect()
    connection.execute("""
        CREATE SCHEMA "my shop";
        CREATE TABLE "Order Lines" AS FROM (VALUES (1, 'a,b', 1), (1, 'c"d', 1), (2, 'a,b', -1)) t("from", "select", n);
        CREATE VIEW "my shop".lines AS SELECT "from" AS tid, "select" AS item FROM "Order Lines";
    """)
    return connection


def test_awkward_names(shop):
    result = toolkit.mine(
        "order lines", db=shop, tid="FROM", item="select", where="n > 0 -- sales", min_count=1, schema="a.b c"
    )
    assert as_dict(result.itemsets) == {("a,b",): 1, ('c"d',): 1, ("a,b", 'c"d'): 1}
    assert one(result.evaluate(where="true"), "fired = 2")["confidence_after"] == 0.5
    assert result.summary()["sql_schema"] == '"a.b c"'


@pytest.mark.parametrize("source", [{}, {"table": '"my shop".lines'}, {"query": 'FROM "my shop".lines; -- all of it'}])
def test_ways_to_name_a_source(shop, source):
    for _ in range(2):  # the second time, our own views are there too
        assert as_dict(toolkit.mine(db=shop, min_count=2, **source).itemsets) == {("a,b",): 2}


def test_a_random_source_is_read_once():
    query = "SELECT range // 4 AS tid, CAST(random() * 1e6 AS INTEGER) AS item FROM range(4000)"
    result = mine(query=query, where="random() < 0.5", min_count=1, max_size=1)
    run = one(result.run)
    assert sum(row["count"] for row in records(result.items)) == run["source_rows"] - run["repeats"]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"table": "LINES"}, toolkit.ToolkitError, "no table 'LINES'.*Order Lines"),
        ({"table": "Order Lines"}, toolkit.ToolkitError, "no column 'item'.*from, select, n"),
        ({"tid": "x"}, toolkit.ToolkitError, r"none with the columns x, item.*Order Lines \(from, select, n\)"),
        ({"where": "qty > 0"}, toolkit.ToolkitError, "qty.*Its columns are: tid, item"),
        ({"where": "1) OR (1"}, toolkit.UsageError, "one SQL expression"),
        ({"where": "true; DROP TABLE x"}, toolkit.UsageError, "one SQL expression"),
        ({"query": 'DELETE FROM "Order Lines"'}, toolkit.UsageError, "one SELECT"),
        ({"query": "SELECT 1; SELECT 2"}, toolkit.UsageError, "one SELECT"),
        ({"table": [["a"]], "show_sql": True}, toolkit.UsageError, "cannot read a Python object"),
        ({"query": "SELECT 1", "table": "x"}, toolkit.UsageError, "not both"),
        ({"target": "A,B"}, toolkit.ToolkitError, "--target: no item is called 'A,B'. The nearest are: 'a,b'"),
        ({"min_count": 2, "top": 5}, toolkit.UsageError, "one threshold"),
        ({"min_count": 0.5}, toolkit.UsageError, "use --min-support"),
        ({"buckets": 5, "algorithm": "son"}, toolkit.UsageError, "--buckets does not apply to son"),
        ({"seed": 0, "algorithm": "apriori"}, toolkit.UsageError, "--seed does not apply"),
        ({"algorithm": "pairs", "max_size": 3}, toolkit.UsageError, "stops at two"),
        ({"memory_limit": "lots"}, toolkit.UsageError, "such as 4GB"),
    ],
)
def test_errors_name_the_fix_and_spare_the_transaction(shop, options, error, message):
    shop.execute("BEGIN")
    with refused(error, match=message) as raised:
        toolkit.mine(db=shop, **options)
    assert type(raised.value) is error
    assert shop.execute('SELECT count(*) FROM "Order Lines"').fetchall() == [(3,)]


def test_fuzzed_thresholds_parse_or_are_usage_errors():
    chance, parsed = random.Random(0), 0
    pieces = [*"0123456789", *"0011../%%e-+ _,", "٣", "nan", "inf", "GB", "e999", "9" * 30, "\n", "\0"]
    for _ in range(20_000):
        text = "".join(chance.choices(pieces, k=chance.randint(0, 6)))
        option = chance.choice(["min_support", "min_confidence", "memory_limit"])
        with contextlib.suppress(toolkit.UsageError):
            value = getattr(Settings.parse({option: text}), option)
            if option != "memory_limit":
                top, _, bottom = text.replace("%", "/100").partition("/")
                assert float(value) == pytest.approx(float(top) / float(bottom or 1))
                assert 0 <= value <= 1
                parsed += 1
    assert parsed > 200
