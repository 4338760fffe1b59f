"""The baskets, matrix and table layouts."""

import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

BASKETS = {1: ["jam", "whole milk"], 2: ["tea"], 3: ["jam", "tea", "whole milk"]}
RAGGED = "whole milk,jam\ntea\njam,tea,whole milk\n"


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (RAGGED, {}),
        (RAGGED.replace(",", ";"), {}),
        (RAGGED.replace(",", "\t"), {}),
        ("\ufeff" + RAGGED.replace(",", " , ").replace("\n", "\r\n\n ,,\n"), {}),
        (RAGGED.replace("jam", '"jam"'), {}),
        ("Item 1,Item 2,Item 3\nwhole milk,jam,\ntea,,\njam,tea,whole milk\n", {}),
        ("0,1,2\n" + RAGGED, {}),
        ("items\n" + RAGGED, {}),
        ("Item(s),Item 1,Item 2,Item 3\n2,whole milk,jam,\n1,tea,,\n3,jam,tea,whole milk\n", {}),
        ("first,second,third\n" + RAGGED, {"header": True}),
        ("Sales report\n\n" + RAGGED, {"skip": 2}),
        ("x,whole milk,jam\ny,tea\nz,jam,tea,whole milk\n", {"ignore": "1"}),
        ('"whole milk,jam"\ntea\n"jam,tea,whole milk"\n', {"split": ","}),
        ("@CONVERTED_FROM_TEXT\n@ITEM=1=whole milk\n@ITEM=2=jam\n# note\n1 2\n3\n2 3 1\n@ITEM=3=tea\n", {}),
    ],
)
def test_baskets(load, content, options):
    assert load(content, layout="baskets", **options) == BASKETS


def test_baskets_that_resemble_a_header_or_comment(load):
    assert load("I1,I2\nI2,I3\n", layout="baskets") == {1: ["I1", "I2"], 2: ["I2", "I3"]}
    assert load("0 1  2 \n 3\t007\n", "d.dat", layout="baskets") == {1: ["0", "1", "2"], 2: ["007", "3"]}
    assert load("#1,a\n@b,%c\n", layout="baskets") == {1: ["#1", "a"], 2: ["%c", "@b"]}


def test_baskets_with_keys(load):
    content = "T1,a,b\nT2,b\nT3,c\n"
    assert load.refusal(content, layout="baskets").endswith("--layout baskets --tid 1 --replace")
    assert load(content, layout="baskets", tid="1") == {"T1": ["a", "b"], "T2": ["b"], "T3": ["c"]}
    assert load(content, layout="baskets", numbered=True)[1] == ["T1", "a", "b"]
    assert load("1 a b\n 2  b\n", "d.txt", layout="baskets", tid="1") == {"1": ["a", "b"], "2": ["b"]}


@pytest.mark.parametrize(
    ("content", "fix"),
    [
        ("Sales report\n\n" + RAGGED, "--skip 1"),
        ("a;b 1,5\nc;d 2,5\n", "--separator"),
        ("whole milk\nrye bread\n", "--separator"),
        ('"a,b"\n"b,c"\n', "--split ,"),
        (RAGGED + "Total,3\n", "line 4"),
        (RAGGED * 500 + 'a,"b\n', "line 1501"),
    ],
)
def test_unclear_baskets(load, content, fix):
    assert fix in load.refusal(content, layout="baskets")


def test_many_baskets_keep_their_order(load):
    load("".join(f"a{n},b\n" for n in range(1, 300_001)), layout="baskets", numbered=True)
    assert load.rows("SELECT count(*) FROM baskets WHERE item = 'a' || tid") == [(300_000,)]


@pytest.mark.parametrize(
    "content",
    [
        "jam,tea,whole milk\n1,0,1\n0,1,0\n1,1,1\n",
        "jam;tea;whole milk\nTRUE;false;Yes\n;x;\n2;0,5;1.0\n",
        ",jam,tea,whole milk\n0,1,0,1\n1,0,1,-1\n2,1,1,1\n",
        "Report\n\njam,tea,whole milk\n1,0,1\n,,\n0,1,0\n1,1,1\nTotal,2,2\n",
    ],
)
def test_matrix(load, content):
    assert load(content, layout="matrix") == BASKETS


def test_matrix_ids_and_faults(load):
    content = "order_id,a,b\n7,1,0\n8,0,0\n"
    assert load.refusal(content, layout="matrix").endswith("--tid order_id --replace")
    assert load(content, layout="matrix", tid="order_id") == {"7": ["a"], "8": []}
    assert "line 3: 'maybe' in column 'b'" in load.refusal("a,b\n1,0\n0,maybe\n", layout="matrix")
    assert "--no-header" in load.refusal("1,0\n0,1\n1,0\n", layout="matrix")


def test_table_bins_have_equal_frequency(load):
    load("age,kids,sex\n" + "".join(f"{n},{n % 2},{'m' * (n < 3)}\n" for n in range(1, 13)), layout="table", bins=3)
    assert dict(load.rows("SELECT item, count(*) FROM baskets GROUP BY item")) == {
        **{"age=1..4": 4, "age=5..8": 4, "age=9..12": 4},
        **{"kids=0": 6, "kids=1": 6, "sex=m": 2},
    }


def test_table_keeps_equal_numbers_together(load):
    load("x,y\n" + "0,a\n" * 6 + "0.1,a\n0.2,a\n0.3,a\nNA,a\n", layout="table", bins=2)
    counts = dict(load.rows("SELECT item, count(*) FROM baskets GROUP BY item"))
    assert counts == {"x=0": 6, "x=0.1..0.3": 3, "y=a": 10}


def test_table_does_not_guess(load):
    content = "zip,sex\n" + "".join(f"{n},m\n" for n in range(100, 130)) + "about 7,f\n"
    assert "line 32: 'about 7'" in load.refusal(content, layout="table")
    assert load(content, layout="table", categorical="zip")[1] == ["sex=m", "zip=100"]
    assert "--no-header" in load.refusal("p,x,s\ne,x,s\np,b,y\n", layout="table")
    assert load("p,x\ne,x\n", layout="table", header=False) == {1: ["1=p", "2=x"], 2: ["1=e", "2=x"]}
