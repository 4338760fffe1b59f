"""Parquet, JSON, xlsx, ARFF and XML."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

from toolkit.db.quoting import literal

ORDERS = """<shop xmlns:n="urn:x">
  <order id="1"><line><n:sku>a &amp; b</n:sku></line><line><sku><![CDATA[ c ]]></sku></line></order>
  <order id="2"><sku>not in a line</sku></order>
</shop>"""
PATHS = {"tid": "order/@id", "item": "order/line/sku"}
ARFF = """% a comment
@RELATION shop
@attribute 'rye bread' {f, t} % another
@attribute size {1,2,'x, \\'y'}
@attribute price NUMERIC
@data
t, 'x, \\'y', 1.5
?,2,?
{0 t}
"""


def parquet(load, query, name="data.parquet"):
    path = load.write("", name)
    load.con.execute(f"COPY ({query}) TO {literal(path)}")
    return path


def workbook(merge=None, **sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(saved)
    return saved.getvalue()


def zipped(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_parquet_keeps_its_types(load):
    path = parquet(load, "SELECT 1::SMALLINT AS tid, [7, NULL, 8] AS item, '5' AS note", "item=x/d.parquet")
    assert load.files(path) == {1: [7, 8]}
    assert load.report.columns == {"tid": "SMALLINT", "item": "INTEGER", "note": "VARCHAR"}
    assert "Parquet" in load.refusal(path.read_bytes()[:-9], "cut.parquet")


def test_parquet_in_other_layouts(load):
    path = parquet(load, "SELECT i = 1 AS a, (i / 10)::FLOAT AS b FROM range(3) AS _(i)")
    assert load.files(path, layout="matrix") == {1: [], 2: ["a", "b"], 3: ["b"]}
    assert load.files(path, layout="table") == {1: ["a=false", "b=0"], 2: ["a=true", "b=0.1"], 3: ["a=false", "b=0.2"]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.jsonl", '{"tid": 1, "items": [" a", 7, null], "n": 2}\n\n{"tid": "2", "items": []}\n'),
        ("d.json", '\ufeff[{"tid": 1, "item": ["a", 7], "n": 2},\n {"tid": 2}]'),
        ("d.json", '{"tid": 1, "item": "a", "n": 2}\n{"tid": 1, "item": 7}\n{"tid": 2, "item": null}'),
    ],
)
def test_json_objects(load, name, content):
    assert load(content, name) == {"1": ["7", "a"], "2": []}
    assert load.report.columns["n"] == "BIGINT"


def test_json_lists(load):
    expected = {1: ["007", "a[1]"], 2: ["b"]}
    assert load('[["a[1]", "007"], ["b"]]', "d.json") == expected
    assert load('["a[1]", "007"]\n["b"]\n', "d.jsonl", layout="baskets") == expected
    assert load('{"a/b": ["a[1]", "007"]}\n{"a/b": "b"}\n', "d.jsonl", layout="baskets") == expected


def test_json_faults(load):
    assert "d.jsonl, line 3" in load.refusal('{"tid": 1, "item": "a"}\n\n{"tid": 2, "item": }\n', "d.jsonl")
    assert "d.json, line 3" in load.refusal('[\n{"tid": 1, "item": "a"},\n{"tid" 2}]', "d.json")
    assert "nested" in load.refusal('{"tid": 1, "item": [{"sku": 1}]}', "d.jsonl")
    assert "--encoding" in load.refusal('{"tid": 1, "item": "é"}'.encode("cp1252"), "d.jsonl")


def test_xlsx(load):
    day = datetime.datetime(2024, 1, 31, 8, 30)
    rows = [["Sales"], [], [None, "tid", "item", "at", "price"], [None, 1, 7, day, 0.1 + 0.2]]
    rows += [[None, None, "007", day, 2], [None, "Total", None, None, 2.3]]
    assert load(workbook("B4:B5", data=rows), "d.xlsx") == {"1": ["007", "7"]}
    assert load.rows('SELECT "at", price FROM baskets') == [(day, 0.3), (day, 2.0)]
    assert load(workbook(s=[["a", "b"], ["c"]]), "d.xlsx", layout="baskets") == {1: ["a", "b"], 2: ["c"]}


def test_xlsx_sheets(load):
    jan, feb = [["tid", "item"], [1, "a"]], [["tid", "item"], [2, "b"]]
    assert load(workbook(notes=[["read", "me"]], jan=jan), "d.xlsx") == {"1": ["a"]}
    assert load.refusal(workbook(jan=jan, feb=feb), "d.xlsx").endswith("--sheet jan")
    assert load(workbook(jan=jan, feb=feb), "d.xlsx", sheet="FEB") == {"2": ["b"]}
    assert "xlsx" in load.refusal("tid,item\n", "d.xlsx")


def test_arff(load):
    assert load(ARFF, "d.arff") == {
        1: ["price=1.5", "rye bread=t", "size=x, 'y"],
        2: ["size=2"],
        3: ["price=0", "rye bread=t", "size=1"],
    }
    assert load(ARFF, "d.arff", layout="matrix", ignore="size") == {1: ["price", "rye bread"], 2: [], 3: ["rye bread"]}


@pytest.mark.parametrize("row", ["t,1", "t,3,1", "t,1,x", "t,'1,1", "{3 t}", "{0 t", "t,,1,1", "t,1,1,{5}"])
def test_arff_faults(load, row):
    assert "d.arff, line 10:" in load.refusal(ARFF + row, "d.arff")


def test_xml_file_folder_and_zip(load):
    expected = {"1": ["a & b", "c"], "2": []}
    assert load(ORDERS, "in/deep/d.xml", **PATHS) == expected
    assert load.files(load.folder / "in", tid="@id", item="Line/SKU") == expected
    members = {"../../d.xml": ORDERS, "__MACOSX/._d.xml": "\0", "read.me": ""}
    assert load(zipped(members), "d.zip", **PATHS) == expected
    assert load.report.left_out == {"files that are not XML": 2}


def test_xml_faults(load):
    assert "d.zip: b.xml, line 2:" in load.refusal(zipped({"a.xml": ORDERS, "b.xml": "<a>\n</b>"}), "d.zip", **PATHS)
    assert "shop/order/line/sku" in load.refusal(ORDERS, "d.xml")
    assert "nothing matches 'code'" in load.refusal(ORDERS, "d.xml", tid="order/@id", item="code")
    assert "two keys" in load.refusal("<o><k>1</k><k>2</k><i>a</i></o>", "d.xml", tid="k", item="i")
    assert "deep" in load.refusal("<a>" * 5000, "d.xml", **PATHS)


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY e SYSTEM "secret.txt">]', '[<!ENTITY d "ha"><!ENTITY e "&d;&d;">]', 'SYSTEM "secret.txt"']
)
def test_xml_entities_are_refused(load, doctype):
    load.write('<!ENTITY e "secret">', "secret.txt")
    assert "is refused" in load.refusal(f"<!DOCTYPE o {doctype}><o><k>1</k><i>&e;</i></o>", "d.xml", tid="k", item="i")


def test_expansion_is_bounded(load):
    assert "expands" in load.refusal(zipped({"a.xml": b" " * 51_000_000}), "d.zip", **PATHS)
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(saved)
    assert "XFD1048576" in load.refusal(saved.getvalue(), "d.xlsx")
