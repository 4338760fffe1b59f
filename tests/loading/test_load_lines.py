"""The lines layout, on CSV files as people save them."""

import datetime
import gzip

import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

CLEAN = "Order,Product,Qty\n1,milk,2\n1,café,1\n2,milk,-1\n"
BASKETS = {"1": ["café", "milk"], "2": ["milk"]}
NAMES = {"tid": "order", "item": "product"}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n", 2),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", " "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("café", "\u00a0cafe\u0301\t"),
        CLEAN.replace("café", '  "café"'),
        CLEAN.replace("Order,Product", '" ORDER ","Product\n"'),
        CLEAN.replace("\n2", "\n\n  \n,,\n2"),
        CLEAN.replace("\n2", "\nOrder,Product,Qty\n2"),
        CLEAN.replace("Qty\n", "Qty\n,,pieces\n"),
        "Sales report\n\nExported:,today\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + "Total,,2\n",
        CLEAN + "Total,2\n",
        CLEAN + ",Total,2\n",
        gzip.compress(CLEAN.encode()),
    ],
)
def test_saved_another_way(load, content):
    assert load(content, **NAMES) == BASKETS
    assert load.rows("SELECT sum(Qty), count(*) FROM baskets") == [(2, 3)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_other_encodings_are_named_and_never_garbled(load, encoding):
    assert "--encoding" in load.refusal(CLEAN.encode(encoding), **NAMES)
    assert load(CLEAN.encode(encoding), encoding=encoding, **NAMES) == BASKETS


def test_a_late_bad_byte_in_another_column_is_noticed(load):
    assert "--encoding" in load.refusal(b"tid,item,note\n" + b"1,a,x\n" * 9000 + b"2,b,\xe9\n")


@pytest.mark.parametrize("name", ["it's [1] *?/d.CSV", "item=x/d.csv", "诡睛 é/d.txt"])
def test_odd_paths(load, name):
    load.write("tid,item\n9,wrong\n", "it's 1 ab/d.CSV")
    assert load("tid,item\n1,a\n", name) == {"1": ["a"]}


def test_keys_and_items_stay_as_typed(load):
    content = "tid,item\n" + "1,7\n" * 50_000 + '#1001,007\n#1001,pencil #2\n01,"a,b"\n01,"c""d"\n01,NA\n'
    baskets = load(content)
    assert baskets["#1001"] == ["007", "pencil #2"]
    assert baskets["01"] == ["NA", "a,b", 'c"d']
    assert (load.report.rows, load.report.baskets, load.report.items) == (50_005, 3, 6)


def test_composite_keys_never_collide(load):
    baskets = load("a,b,item\nx|y,z,1\nx,y|z,2\nx\\,|z,3\nx,,4\n", tid=["a", "b"])
    assert sorted(baskets.values()) == [["1"], ["2"], ["3"]]
    assert list(load.report.columns) == ["tid", "item", "a", "b"]
    assert load.report.left_out == {"rows with no key": 1}


def test_an_empty_item_keeps_its_basket(load):
    assert load("tid,item\n1,a\n2, \n") == {"1": ["a"], "2": []}


def test_total_can_be_a_name(load):
    assert load("item,tid\nTotal,1\nmilk,1\n") == {"1": ["Total", "milk"]}
    assert load("tid,item\nTotal,11\nTotal,12\nEsso,11\n") == {"Esso": ["11"], "Total": ["11", "12"]}


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        (["1", " -2 ", "n/a"], {}, [1, -2, None]),
        (["1", "2.5", "NaN"], {}, [1.0, 2.5, None]),
        (["1,5", "1.234,50", "2 000"], {}, [1.5, 1234.5, 2000.0]),
        (["1,234.5", "7"], {}, [1234.5, 7.0]),
        (["1,234", "7"], {}, ["1,234", "7"]),
        (["1.234", "7"], {}, ["1.234", "7"]),
        (["1,234", "7"], {"decimal": ","}, [1.234, 7.0]),
        (["1.234", "7"], {"decimal": ","}, [1234.0, 7.0]),
        (["01234", "7"], {}, ["01234", "7"]),
        (["12345678901234567890123"], {}, ["12345678901234567890123"]),
        (["TRUE", "false"], {}, [True, False]),
        (["2024-01-31", ""], {}, [datetime.date(2024, 1, 31), None]),
        (["2024-02-31"], {}, ["2024-02-31"]),
        (["31.01.2024 08:30"], {}, [datetime.datetime(2024, 1, 31, 8, 30)]),
        (["1/31/2024"], {}, [datetime.date(2024, 1, 31)]),
        (["01/02/2024"], {}, ["01/02/2024"]),
        (["01/02/2024"], {"dates": "dmy"}, [datetime.date(2024, 2, 1)]),
    ],
)
def test_other_columns_are_typed_only_where_certain(load, values, options, expected):
    load("tid;item;x\n" + "".join(f"1;a;{value}\n" for value in values), **options)
    found = [x for (x,) in load.rows("SELECT x FROM baskets")]
    assert [(x, type(x)) for x in found] == [(x, type(x)) for x in expected]


@pytest.mark.parametrize(("late", "kind"), [("1.5", "DOUBLE"), ("many", "VARCHAR")])
def test_a_late_value_decides_the_type(load, late, kind):
    load("tid,item,x\n" + "1,a,1\n" * 3000 + f"2,b,{late}\n")
    assert load.report.columns["x"] == kind
    assert load.rows("SELECT CAST(x AS VARCHAR) FROM baskets WHERE tid = '2'") == [(late,)]
    assert any(late in note for note in load.report.notes) == (kind == "VARCHAR")


@pytest.mark.parametrize("row", ["3", "3,a,b", '3,"open', '3,"a"b'])
def test_a_malformed_row_is_named(load, row):
    load("tid,item\n9,z\n")
    assert "data.csv, line 2005:" in load.refusal('tid,item\n1,"a\nb"\n\n' + "2,a\n" * 2000 + row + "\n4,a\n")
    assert load.baskets() == {"9": ["z"]}


def test_a_gzip_that_is_cut_short(load):
    whole = gzip.compress(("tid,item\n" + "".join(f"{n},a{n * n}\n" for n in range(30_000))).encode())
    for cut in (len(whole) // 2, len(whole) - 4):
        assert "cut short" in load.refusal(whole[:cut], "data.csv.gz")


def test_clashing_and_hostile_names(load):
    load('o,p,item,select,"x""); DROP {{ t }}"\n1,a,b,2,3\n', tid="o", item="p")
    assert list(load.report.columns) == ["tid", "item", "item_2", "select", 'x"); DROP {{ t }}']
    assert "two columns are named" in load.refusal("tid,item,Item\n1,a,b\n")


def test_split_ignore_and_no_header(load):
    assert load("tid,item,x\n1,a| b|,5\n", split="|", ignore="X") == {"1": ["a", "b"]}
    assert list(load.report.columns) == ["tid", "item"]
    assert load("1,2\n", header=False, tid="1", item="2") == {"1": ["2"]}
    assert load("1,a\n1,b\n", header=False, tid="1", item="2") == {"1": ["a", "b"]}


def test_labels_that_differ_in_case_are_pointed_out(load):
    assert load("tid,item\n1,Milk\n1,milk\n1,tea\n") == {"1": ["Milk", "milk", "tea"]}
    assert load.report.similar_labels == [["Milk", "milk"]]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (CLEAN, "--tid Order --item Product"),
        ("milk,tea\ntea\nmilk,jam,tea\n", "--layout baskets"),
        ("milk,brown bread,jam\n0,1,1\n1,0,0\n", "--layout matrix"),
    ],
)
def test_a_bare_load_says_how_it_read_the_file(load, content, advice):
    load(content)
    assert load.report.guessed == advice


def test_a_mistyped_column_is_never_guessed(load):
    refusal = load.refusal(CLEAN, tid="Order", item="Prodcut")
    assert "no column 'Prodcut'" in refusal and "--tid Order --item Product" in refusal


def test_nothing_to_load(load):
    assert "empty" in load.refusal("")
    assert "no baskets" in load.refusal("tid,item\n")
    assert "limit" in load.refusal("tid,item\n1," + "a" * 2_100_000)
