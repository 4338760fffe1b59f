"""--join adds columns, and never adds or loses a row."""

import json

import duckdb
import pytest
from support import as_dict, one, refused

import toolkit


@pytest.fixture
def db():
    return duckdb.connect().execute("""
        CREATE TABLE baskets AS
            FROM (VALUES (1, '7'), (1, '007'), (2, '7'), (2, '8'), (3, '8'), (3, '9')) AS v(tid, item);
        CREATE TABLE products AS FROM (VALUES (7, 'tea'), (8, 'milk'), (NULL, 'a'), (NULL, 'b')) AS v(item, kind);
        CREATE TABLE visits AS FROM (VALUES (1, 'x'), (2, 'x'), (3, 'y')) AS v(visit, home);
        CREATE VIEW homes AS FROM (VALUES ('x', 'low', 'flat'), ('y', 'high', 'farm')) AS v(home, income, kind);
    """)


def test_options_name_the_columns_of_a_chain_of_joins(db):
    joins = {"join": ["products", "visits", "homes"], "on": ["tid=visit", "home"]}
    result = toolkit.mine(db=db, item="kind", where="income = 'low' AND \"homes.kind\" = 'flat'", min_count=1, **joins)
    assert as_dict(result.itemsets) == {("tea",): 2, ("milk",): 1, ("milk", "tea"): 1}
    assert [join["unmatched"] for join in json.loads(one(result.run)["joins"])] == [1, 0, 0]  # 007 is not 7
    assert result.evaluate(where="income = 'high'").project("label, fired").fetchall() == [
        ("{milk} => {tea}", 1),
        ("{tea} => {milk}", 0),
    ]


@pytest.mark.parametrize("ending", ["csv", "csv.gz", "parquet"])
def test_a_file_keeps_codes_apart_and_is_found_again(db, tmp_path, monkeypatch, ending):
    monkeypatch.chdir(tmp_path)
    db.execute(f"COPY (FROM (VALUES ('7', 'tea'), ('007', 'gin'), ('8', 'tea')) v(ITEM, kind)) TO 'p.{ending}'")
    result = toolkit.mine(db=db, join=f"p.{ending}", item="kind", min_count=1)
    assert as_dict(result.itemsets) == {("tea",): 3, ("gin",): 1, ("gin", "tea"): 1}
    assert result.summary()["joins"][0]["unmatched"] == 1
    monkeypatch.chdir(tmp_path.parent)
    assert result.recommend(table="baskets").project("tid, item").fetchall() == [(2, "gin"), (3, "gin")]


@pytest.mark.parametrize("content", [b"", b"item,name\n7,Tea, green\n8,Milk\n9,Gin\n", b"item,name\n7,Th\xe9\n"])
def test_a_file_that_cannot_be_read_is_named(db, tmp_path, content):
    (path := tmp_path / "products.csv").write_bytes(content)
    with pytest.raises(toolkit.ToolkitError, match=r"cannot read .*products.csv"):
        toolkit.mine(db=db, join=path)


def test_a_composite_key(db):
    db.execute("CREATE TABLE prices AS SELECT tid, item, tid * 2 AS price FROM baskets")
    result = toolkit.mine(db=db, join="prices", on=["tid", "item"], value="price")
    assert one(result.items, "item = '7'")["value"] == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"join": "visits"}, "shares no column"),
        ({"join": "baskets", "table": "baskets"}, "shares tid, item"),
        ({"join": "visits", "on": "tid=nope"}, "--on tid=nope does not fit"),
        ({"join": "baskets", "table": "baskets", "on": "tid"}, "2 rows for tid = 1"),
        ({"join": "nowhere.csv"}, "neither a table nor a file"),
        ({"on": "tid"}, "has no --join"),
        ({"join": "products", "label": "name"}, "Give --label one of: tid, item, .*kind"),
        ({"join": "products", "value": "kind"}, "holds 'milk', which is not a number"),
        ({"customer": "item"}, "Basket 1 has two customers in item: 007 and 7"),
        ({"by": "nope > 1"}, "--by does not fit"),
        ({"customer": "tid", "algorithm": "sample", "no_verify": True}, "needs true counts"),
        ({"label": "item", "spark": "local"}, "--label does not apply to Spark"),
    ],
)
def test_refusals_leave_the_transaction_usable(db, options, message):
    db.begin()
    with refused(toolkit.ToolkitError, match=message):
        toolkit.mine(db=db, **options)
    assert len(db.table("baskets")) == 6
