"""A load loses no row, changes no value, and touches no table but its own."""

import gzip
import io
import random

import duckdb
import openpyxl
import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

import toolkit

pytestmark = pytest.mark.many_cases

BIG = 2**53


def parquet(load, name, select):
    load.con.execute(f"COPY (SELECT {select}) TO '{load.folder / name}.parquet'")
    return load.folder / f"{name}.parquet"


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_widening_rounds_no_stored_value(load):
    load("tid,item,n\n1,a,123456789012345678\n")
    assert "could not hold its 123456789012345678" in load.refusal("tid,item,n\n2,b,1.5\n", append=True)
    assert load.rows("FROM baskets") == [("1", "a", 123456789012345678)]


@pytest.mark.parametrize("append", [False, True])
def test_keys_of_different_types_neither_merge_nor_split(load, append):
    def both(first, second):
        if not append:
            return load.files([first, second])
        load.files(first)
        return load.files(second, append=True)

    whole = parquet(load, "whole", f"{BIG + 1} AS tid, 'a' AS item")
    assert both(whole, parquet(load, "double", f"{BIG}::DOUBLE AS tid, 'b' AS item")) == {BIG + 1: ["a"], BIG: ["b"]}
    five = parquet(load, "five", "5::DOUBLE AS tid, 7::DECIMAL(3,1) AS item")
    assert both(load.write("tid,item\n5,7\n"), five) == {"5": ["7", "7"]}
    with pytest.raises(toolkit.ToolkitError, match=r"the text '5\.0' and the value 5"):
        both(load.write("tid,item\n5.0,a\n"), five)


def test_numbers_that_no_type_holds_become_text(load):
    files = [
        parquet(load, "a", f"{BIG + 1} AS tid, 'a' AS item"),
        parquet(load, "b", "0.5::DOUBLE AS tid, 'b' AS item"),
    ]
    assert load.files(files) == {str(BIG + 1): ["a"], "0.5": ["b"]}


@pytest.mark.parametrize("value", ["123456789012345.678", "1e999", "1e-999"])
def test_a_number_that_a_double_would_alter_stays_text(load, value):
    load(f"tid,item,n\n1,a,1.5\n1,b,{value}\n")
    assert load.rows("SELECT n FROM baskets") == [("1.5",), (value,)]


def test_json_numbers_stay_as_written(load):
    content = '{"tid": 1.10, "items": [250.10, 250.1, 1E2, -0, "a\\": 1.0"], "price": 2.50, "more": {"n": 1.5}}'
    assert load(content, "d.json") == {"1.10": ["-0", "1E2", "250.1", "250.10", 'a": 1.0']}
    assert load.rows("SELECT DISTINCT price, more FROM baskets") == [(2.5, '{"n":1.5}')]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("d.json", "[]", {}),
        ("d.json", " [\n]\n", {"layout": "baskets"}),
        ("d.json", "[[], []]", {}),
        ("d.jsonl", '{"tid": 1, "items": []}', {}),
        ("d.csv", "a,b\n0,0\n", {"layout": "matrix"}),
    ],
)
def test_a_file_with_no_items_replaces_nothing(load, name, content, options):
    load("tid,item\n1,a\n")
    load.con.begin()
    assert "Check the export" in load.refusal(content, name, **options)
    assert load.baskets() == {"1": ["a"]}


def test_baskets_are_not_taken_for_a_header(load):
    content = "milk,bread\nvitamin B1,vitamin B6,vitamin B12,milk\ntea,milk\n"
    assert [len(items) for items in load(content, layout="baskets").values()] == [2, 4, 2]


@pytest.mark.parametrize(
    ("content", "options", "rows"),
    [
        ("vitamin B1,vitamin B2\ntea,milk\n", {"layout": "baskets"}, 4),
        ("milk,tea\nItem 1,Item 2\ntea,milk\n", {"layout": "baskets"}, 6),
        ("1,a\ntid,item\n2,a\n", {}, None),
    ],
)
def test_a_doubtful_header_names_the_flag(load, content, options, rows):
    assert "--no-header" in load.refusal(content, **options)
    if rows:
        load(content, header=False, **options)
        assert load.report.rows == rows


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("brand,tid,item\nEsso,1,500\nTotal,1,501\n", {}),
        ("tid,item\nEsso,500\nTotal,501\n", {}),
        ("brand,pumps\nEsso,4\nTotal,6\n", {"layout": "table"}),
    ],
)
def test_a_doubtful_total_names_the_flag(load, content, options):
    assert "Give --no-totals if it is data" in load.refusal(content, **options)
    load(content, totals=False, **options)
    everything = load.report.rows
    load(content, totals=True, **options)
    assert (2 * load.report.rows, load.report.left_out) == (everything, {"totals rows": 1})


@pytest.mark.parametrize(
    ("name", "line"), [("d.csv.gz", "{0},a{0}\n"), ("d.jsonl.gz", '{{"tid": {0}, "item": "a{0}"}}\n')]
)
def test_a_gzip_that_fails_its_checksum(load, name, line):
    content = bytearray(
        gzip.compress(("tid,item\n" * ("csv" in name) + "".join(map(line.format, range(30_000)))).encode())
    )
    content[-6] ^= 1
    assert "damaged" in load.refusal(bytes(content), name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_entity_in_an_attribute_is_not_dropped(load, encoding):
    def document(sku):
        return f'<!DOCTYPE o SYSTEM "o.dtd"><o id="1"><!-- &x; --><i sku="{sku}"><![CDATA[&y;]]></i></o>'.encode(
            encoding
        )

    paths = {"tid": "o/@id", "item": "o/i/@sku"}
    assert "'acirc' is refused" in load.refusal(document("p&acirc;t&eacute;"), "d.xml", **paths)
    assert load(document("p&#226;t&amp;" * 300), "d.xml", **paths) == {"1": ["pât&" * 300]}


@pytest.mark.parametrize("row", ['2,  "a"', '  "2",a', '2,   "a"'])
def test_an_indented_quote_reads_the_same_on_any_line(load, row):
    for before in (0, 2000):
        assert load("tid,item\n" + "1,b\n" * before + row + "\n")["2"] == ["a"]


def test_a_hidden_sheet_is_read_only_by_name(load):
    book = openpyxl.Workbook()
    hidden = book.create_sheet("old")
    hidden.sheet_state = "hidden"
    for sheet, rows in (hidden, [["tid", "item"], [1, "old"]]), (book.active, [["order", "sku"], [2, "new"]]):
        for row in rows:
            sheet.append(row)
    assert "--tid order --item sku" in load.refusal(saved(book), "d.xlsx")
    assert load(saved(book), "d.xlsx", sheet="old") == {"1": ["old"]}


def test_a_formula_without_its_value(load):
    book = openpyxl.Workbook()
    for row in [None, "tid", "item", "amount"], [None, 1, "a", "=2*3"], [None, "Total", None, "=SUM(D2:D2)"]:
        book.active.append(row)
    assert "cell D2: the formula was saved without its value" in load.refusal(saved(book), "d.xlsx")
    assert load(saved(book), "d.xlsx", ignore="amount") == {"1": ["a"]}
    book.active["D2"] = 6
    assert load(saved(book), "d.xlsx") == {"1": ["a"]}


def test_a_wide_file(load):
    rows = [["tid", "item", *(f"c{n}" for n in range(300))], ["1", "a", *map(str, range(300))]]
    settings = load.rows("SELECT name, value FROM duckdb_settings()")
    load("\n".join(map(",".join, rows)))
    assert load.rows("FROM baskets") == [("1", "a", *range(300))]
    assert load.rows("SELECT name, value FROM duckdb_settings()") == settings


@pytest.mark.parametrize("table", ['mined."_toolkit_itemsets"', '"_TOOLKIT_new"', "memory.mined._toolkit_run"])
def test_stored_results_cannot_be_loaded_over(load, table):
    result = toolkit.mine([["a"]], db=load.con, min_count=1)
    assert "reserved" in load.refusal("tid,item\n1,b\n", table=table)
    assert len(result.itemsets) == 1


def test_only_ascii_names_are_the_same_in_either_case(load):
    for table in "Ää":
        toolkit.load(load.write(f"tid,item\n1,{table}\n"), db=load.con, table=table, replace=True)
    assert load.rows('SELECT item FROM "Ä" UNION ALL SELECT item FROM "ä"') == [("Ä",), ("ä",)]


@pytest.mark.parametrize("options", [{"replace": True}, {"append": True}])
def test_an_interrupted_load_cannot_be_committed(load, options):
    def interrupt(progress):
        if progress.step.startswith("Counting"):
            raise KeyboardInterrupt

    load("tid,item\n1,a\n")
    load.con.begin()
    with pytest.raises(KeyboardInterrupt):
        load("tid,item\n2,b\n", progress=interrupt, **options)
    load.con.commit()
    assert load.baskets() == {"1": ["a"]}


def test_a_damaged_parquet_file_spares_the_transaction(load):
    content = bytearray(parquet(load, "d", "range AS tid, md5(range::VARCHAR) AS item FROM range(50000)").read_bytes())
    content[200_000:700_000] = random.Random(0).randbytes(500_000)
    load.con.execute("BEGIN; CREATE TABLE own AS SELECT 1")
    assert "not a whole Parquet file" in load.refusal(bytes(content), "d.parquet")
    assert load.rows("FROM own") == [(1,)]


@pytest.mark.parametrize("name", ["d.csv", "d.arff"])
def test_a_connection_without_external_access_reads_no_file(load, name):
    connection = duckdb.connect(config={"enable_external_access": False})
    with pytest.raises(toolkit.ToolkitError, match="The connection may not read") as refusal:
        toolkit.load(load.write("private,words\n1,a\n", name), db=connection)
    assert "private" not in str(refusal.value)


def test_an_allowed_folder_is_read(load):
    load.con.execute(f"SET allowed_directories = ['{load.folder}']; SET enable_external_access = false")
    assert load("tid,item\n1,a\n") == {"1": ["a"]}
