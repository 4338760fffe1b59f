"""No conversion merges, splits or alters a value, and values of different types match by what they are."""

import datetime
import decimal
import subprocess

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import as_dict, mine, old_python, one, records, short, values

import toolkit

pytestmark = pytest.mark.many_cases

DAY = datetime.date(2026, 1, 1)


def item_counts(result):
    return dict(result.items.project("item, count").fetchall())


@pytest.mark.parametrize("kind", [object, "category"])
@pytest.mark.parametrize(
    ("usual", "rare", "expected"),
    [
        (7, "007", ("7", "007")),
        (7, 7.25, (7, 7.25)),
        (7, 2**40, (7, 2**40)),
        (1, 2**70, ("1", str(2**70))),
        (decimal.Decimal("1.5"), decimal.Decimal("1.504"), (decimal.Decimal("1.5"), decimal.Decimal("1.504"))),
        (DAY, datetime.datetime(2026, 1, 1, 9), ("2026-01-01", "2026-01-01 09:00:00")),
    ],
)
def test_a_pandas_column_is_typed_by_all_its_values(kind, usual, rare, expected):
    items = pd.Series([usual] * 2501 + [rare] + [usual] * 2498, dtype=object).astype(kind)
    result = mine(pd.DataFrame({"tid": range(5000), "item": items}), min_count=1)
    assert item_counts(result) == dict(zip(expected, (4999, 1), strict=True))


def test_mixed_keys_and_lists_in_pandas():
    frame = pd.DataFrame({"tid": [7] * 2501 + ["007"] + [7] * 2498, "item": [[1]] * 4999 + [[1, "01"]]})
    assert as_dict(mine(frame, min_count=1).itemsets) == {("1",): 2, ("01",): 1, ("01", "1"): 1}


@pytest.mark.parametrize("basket", [[1.0, True], [DAY, datetime.datetime(2026, 1, 1, 9)], [2**53 + 1, 0.5]])
def test_a_list_whose_items_would_merge_is_refused(basket):
    with pytest.raises(toolkit.UsageError, match="one type"):
        mine([basket])


@pytest.mark.parametrize(("second", "kind"), [(1000, "TIMESTAMP WITH TIME ZONE"), (1, "TIMESTAMP_NS")])
def test_zoned_nanoseconds_do_not_lock_out_duckdb_1_4(tmp_path, second, kind):
    times = pa.array([0, second], pa.timestamp("ns", "UTC"))
    lines = pa.table({"tid": [1, 2], "item": times, "at": times, "all": pa.ListArray.from_arrays([0, 1, 2], times)})
    pq.write_table(lines, tmp_path / "lines.parquet")
    path = tmp_path / "shop.duckdb"
    report = toolkit.load(tmp_path / "lines.parquet", db=path)
    assert report.columns == {"tid": "BIGINT", "item": kind, "at": kind, "all": f"{kind}[]"}
    with toolkit.mine(lines, db=path, by="at", min_count=1) as result:
        assert [str(kind) for kind in result.items.types[:2]] == [kind, kind]
    count = "SELECT count(DISTINCT segment), count(DISTINCT item), (SELECT count(*) FROM baskets) FROM mined.items"
    script = f"import duckdb; db = duckdb.connect('{path}'); print(db.sql('{count}').fetchall())"
    assert subprocess.check_output([old_python(), "-c", script], text=True) == "[(2, 2, 2)]\n"


@pytest.mark.parametrize("mined", ["INTEGER", "DOUBLE", "DECIMAL(5,2)", "VARCHAR"])
@pytest.mark.parametrize("given", ["BIGINT", "DOUBLE", "DECIMAL(9,3)", "VARCHAR"])
def test_items_and_segments_match_by_value(mined, given):
    def lines(kind):
        rows = values("(1, 7, 3), (1, 8, 3), (2, 7, 3)", "tid, item, store")
        return rows.project(f"tid, item::{kind} AS item, store::{kind} AS store")

    result = mine(lines(mined), by="store", min_count=1)
    assert [row["count_after"] for row in records(result.evaluate(lines(given)))] == [1, 1]
    assert float(one(result.recommend(table=lines(given)))["item"]) == 8
    assert float(one(result.recommend([7.0]))["item"]) == float(one(result.recommend(["7"]))["item"]) == 8
    assert len(mine(lines(mined), exclude=7, target="8", min_count=1).items) == 1


def test_a_day_matches_its_midnight():
    result = mine(
        values("(1, 'a', DATE '2026-01-01'), (1, 'b', '2026-01-01')", "tid, item, day"), by="day", min_count=1
    )
    later = pd.DataFrame({"tid": [1], "item": ["a"], "day": pd.to_datetime(["2026-01-01"])})
    assert one(result.recommend(table=later))["item"] == "b"


def test_what_matches_nothing_is_counted():
    result = mine(values("(1, 1, 7), (1, 2, 7)", "tid, item, store"), by="store", min_count=1)
    later = values("(1, 1, '7'), (1, 2, '7'), (1, 2.5, '7'), (1, NULL, '7'), (2, 1, '07')", "tid, item, store")
    with pytest.warns(toolkit.ToolkitWarning, match="2 of 4 rows matched no mined item.*no mined segment: 1"):
        rule = one(result.evaluate(later), "antecedent = [1]")
    assert (rule["fired"], rule["count_after"]) == (1, 1)


@pytest.mark.parametrize("default", ["", "nocase"])
@pytest.mark.parametrize("by", [None, "store"])
def test_a_collation_changes_nothing(default, by):
    connection = duckdb.connect(config={"default_collation": default} if default else {})
    connection.execute("""
        CREATE TABLE baskets (tid VARCHAR COLLATE NOCASE, item VARCHAR COLLATE NOCASE, store VARCHAR COLLATE NOCASE);
        INSERT INTO baskets VALUES ('x', 'a', 's'), ('x', 'B', 's'), ('X', 'b', 's'), ('X', 'A', 's');
        INSERT INTO baskets VALUES ('X', 'c', 's')""")
    result = toolkit.mine(db=connection, by=by, min_count=1, exclude="A", target="b")
    assert short(result.itemsets) == {"b": 1, "bc": 1}
    assert item_counts(result) == dict.fromkeys("aBbc", 1)
    assert len(toolkit.mine(db=connection, by=by, min_count=1).find_rules(item="B")) == 2
    assert connection.sql("FROM mined.items JOIN baskets USING (item)").fetchall()
