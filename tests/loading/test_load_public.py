"""Public data sets give their published figures."""

import os
from pathlib import Path

import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

import toolkit

DATA = Path(os.environ.get("TOOLKIT_DATA", Path(__file__).parents[3] / "shared" / "data"))
BASKETS = {"layout": "baskets"}
GROCERIES = {"groceries.csv": BASKETS, "groceries_padded.csv": BASKETS, "groceries_onehot.csv": {"layout": "matrix"}}

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are absent")]


@pytest.mark.parametrize(
    ("file", "options", "baskets", "items"),
    [
        ("bench/retail.dat", BASKETS, 88_162, 16_470),
        ("bench/T10I4D100K.dat", BASKETS, 100_000, 870),
        ("bench/BMS-WebView-1.dat", BASKETS, 59_601, 497),
        ("bench/mushroom.dat", BASKETS, 8_124, 119),
        ("bench/chess.dat", BASKETS, 3_196, 75),
        ("files/Groceries_dataset.csv", {"tid": ["Member_number", "Date"], "item": "itemDescription"}, 14_963, 167),
        ("files/online_retail.csv.gz", {"tid": "InvoiceNo", "item": "StockCode"}, 25_900, 4_070),
        ("files/supermarket.arff", {}, 4_627, 124),
        ("files/titanic.csv", {"layout": "table"}, 2_201, 10),
        ("nsf/awards.zip", {"tid": "Award/AwardID", "item": "Award/ProgramReference/Text"}, 4_500, 754),
    ],
)
def test_figures(file, options, baskets, items):
    report = toolkit.load(DATA / file, db=":memory:", **options)
    assert (report.baskets, report.items) == (baskets, items)


def test_the_three_groceries_files_agree(load):
    def baskets_of_each_item(file):  # the files spell a few labels differently
        toolkit.load(DATA / "files" / file, db=load.con, replace=True, **GROCERIES[file])
        return sorted(load.rows("SELECT list(tid ORDER BY tid) FROM baskets GROUP BY item"))

    first, *others = map(baskets_of_each_item, GROCERIES)
    assert len(first) == 169
    assert others == [first, first]


def test_online_retail_as_csv_and_as_xlsx(load):
    query, names = "SELECT * FROM baskets LIMIT 5061", {"tid": "InvoiceNo", "item": "Description"}
    toolkit.load(DATA / "files/online_retail.csv.gz", db=load.con, **names)
    figures = "SELECT count(DISTINCT tid), count(DISTINCT item) FROM baskets WHERE Quantity > 0"
    assert load.rows(figures) == [(20_728, 4_065)]
    rows = load.rows(query)
    load.files(DATA / "files/online_retail_part.xlsx", **names)
    assert load.rows(query) == rows
