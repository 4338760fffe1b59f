"""The scripts in examples/, on their own data and on a file that is given."""

import runpy
import sys

import duckdb
import pytest
from support import DATA, ROOT, needs_data

import toolkit

EXAMPLES = ROOT / "examples"
ORDER_HEADER = "InvoiceNo,Description,Quantity\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The lines that an example prints, run as a script from another folder. It must leave no file."""

    def lines(example, content=None, file=None):
        if content is not None:
            file = tmp_path / "own.csv"
            file.write_text(content, encoding="utf-8")
        before = {*tmp_path.iterdir(), *(EXAMPLES / "data").iterdir()}
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [example, *([str(file)] if file else [])])
        runpy.run_path(str(EXAMPLES / f"{example}.py"), run_name="__main__")
        assert {*tmp_path.iterdir(), *(EXAMPLES / "data").iterdir()} == before
        return capsys.readouterr().out.splitlines()

    return lines


def test_order_lines(run):
    assert run("order_lines") == [
        "12 invoices, of which 10 are sales",
        "{Saucer} => {Teacup}: 4 invoices, confidence 100%, lift 2.0",
        "{Teacup} => {Saucer}: 4 invoices, confidence 80%, lift 2.0",
        "{Candle holder} => {Candle}: 3 invoices, confidence 100%, lift 2.5",
        "{Candle} => {Candle holder}: 3 invoices, confidence 75%, lift 2.5",
        "{Teapot} => {Teacup}: 2 invoices, confidence 67%, lift 1.3",
    ]
    assert run("order_lines", ORDER_HEADER + "1,a,1\n1,b,1\n2,a,1\n2,b,2\n3,a,1\n4,a,1\nC5,b,-1\n") == [
        "5 invoices, of which 4 are sales",
        "{b} => {a}: 2 invoices, confidence 100%, lift 1.0",
    ]


@pytest.mark.slow
def test_nsf_awards(run):
    assert run("nsf_awards") == [
        "Programmes funded together",
        "  {Algebra, Topology}: 3 awards",
        "  {Ecology, Hydrology, Statistics}: 2 awards",
        "Investigators who work together",
        "  {investigator.a@example.org, investigator.b@example.org}: 3 awards",
        "  {investigator.d@example.org, investigator.e@example.org, investigator.f@example.org}: 2 awards",
    ]


@needs_data
@pytest.mark.slow
def test_nsf_awards_on_the_public_files(run):
    assert (
        run("nsf_awards", file=DATA / "nsf" / "awards.zip")[1] == "  {IUSE, S-STEM:SCHLR SCI TECH ENG&MATH}: 12 awards"
    )


def test_word_pairs(run):
    assert run("word_pairs")[:3] == [
        "panel + solar: 3 documents, PMI 2.00",  # log2(3 * 12 / (3 * 3))
        "flood + river: 3 documents, PMI 1.58",  # log2(3 * 12 / (3 * 4))
        "sourdough + starter: 3 documents, PMI 1.58",
    ]
    assert run("word_pairs", "Café noir\n" * 3 + "\nthé\n" * 3) == ["café + noir: 3 documents, PMI 1.00"]


def test_shared_sentences(run):
    assert run("shared_sentences") == [
        "Documents 1 and 6 share 3 sentences",
        "Documents 1 and 3 share 2 sentences",
        "Documents 2 and 8 share 2 sentences",
        "Documents 3 and 6 share 2 sentences",
    ]
    assert run("shared_sentences", "A b. C d.\nA b. A b.\nc D! A b\n") == ["Documents 1 and 3 share 2 sentences"]


def test_nightly_etl(run):
    assert run("nightly_etl") == [
        "Candle holder -> Candle (100%)",
        "Saucer -> Teacup (100%)",
        "Candle -> Candle holder (75%)",
        "Notebook -> Pencil (75%)",
        "Pencil -> Notebook (75%)",
        "Teapot -> Teacup (75%)",
        "Teacup -> Saucer (67%)",
    ]
    assert "a -> b (100%)" in run("nightly_etl", ORDER_HEADER + "1,a,1\n1,b,1\n2,a,1\n2,b,2\n")


def test_a_night_that_fails_changes_nothing():
    nightly = runpy.run_path(str(EXAMPLES / "nightly_etl.py"))["nightly"]
    with duckdb.connect() as con:
        nightly(con, EXAMPLES / "data" / "orders.csv")
        con.execute("DROP TABLE suggestions; CREATE VIEW suggestions AS SELECT 1 AS in_the_way")
        with pytest.raises(duckdb.CatalogException):
            nightly(con, EXAMPLES / "data" / "orders_next_day.csv")
        assert con.sql("SELECT count(DISTINCT tid) FROM order_lines").fetchall() == [(12,)]
        assert toolkit.open(con).run.project("baskets").fetchall() == [(10,)]
