"""Long files, whose rows are checked as they are written. In an open transaction they are checked first."""

import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

import toolkit
from toolkit.loading.inference import survey

pytestmark = pytest.mark.many_cases

HEADER = b"tid,item,n,day,note\n"
REGULAR = b"1,a,2,2024-01-31,x\n" * 3000


@pytest.fixture(autouse=True)
def short_trial(monkeypatch):
    monkeypatch.setattr(survey, "_TRIAL_ROWS", 1500)


def writes(load, content, **options):
    """How many times the table is written."""
    steps = []
    load(content, progress=steps.append, **options)
    return steps.count(toolkit.Progress("Writing the table"))


@pytest.mark.parametrize(
    ("late", "attempts", "types", "left_out"),
    [
        (b"2, b ,NA,,\n", 1, ("BIGINT", "DATE"), {}),
        (b"2,b, 2 ,n/a,x\n", 1, ("BIGINT", "DATE"), {}),
        (b"2,b,2,not a date,x\n", 2, ("BIGINT", "VARCHAR"), {}),
        (b"2,b,2.5,2024-01-31,x\n", 2, ("DOUBLE", "DATE"), {}),
        (b"2,b,007,2024-01-31,x\n", 2, ("VARCHAR", "DATE"), {}),
        (b"2,b,1000000000000000000,infinity,x\n", 2, ("VARCHAR", "VARCHAR"), {}),
        (b"2,b,1_0,12024-01-31,x\n", 2, ("VARCHAR", "VARCHAR"), {}),
        (b"2,b,2,2024-02-30,x\n", 2, ("BIGINT", "VARCHAR"), {}),
        (b"2,b,2,2024-01-31 10:30,x\n", 2, ("BIGINT", "TIMESTAMP"), {}),
        (b"2,b,2,2024-01-31,x\r\n", 2, ("BIGINT", "DATE"), {}),
        (b",b,2,2024-01-31,x\n", 2, ("BIGINT", "DATE"), {"rows with no key": 1}),
        (b"Total,,6000,,\n", 2, ("BIGINT", "DATE"), {"totals rows": 1}),
        (HEADER, 2, ("BIGINT", "DATE"), {"repeated headers": 1}),
    ],
)
def test_a_late_row_is_read_as_if_checked_first(load, late, attempts, types, left_out):
    assert writes(load, HEADER + REGULAR + late) == attempts
    report, rows = load.report, load.rows("FROM baskets")
    assert ((report.columns["n"], report.columns["day"]), report.left_out) == (types, left_out)
    load.con.begin()
    assert writes(load, HEADER + REGULAR + late) == 1
    assert (load.report, load.rows("FROM baskets")) == (report, rows)


@pytest.mark.parametrize("options", [{}, {"append": True}, {"ignore": "note"}])
@pytest.mark.parametrize(
    ("late", "cause"),
    [
        (b"2,b\n", "line 3002"),
        (b"2,b,2,,x,y\n", "line 3002"),
        (b'2,b,2,,"x\n', "line 3002"),
        (b"2,b,2,,\xe9\n", "UTF-8"),
    ],
)
def test_a_late_fault_changes_nothing(load, late, cause, options):
    load(HEADER + b"9,z,1,2024-01-01,x\n")
    settings = load.rows("SELECT name, value FROM duckdb_settings()")
    assert cause in load.refusal(HEADER + REGULAR + late, memory_limit="1GB", **options)
    assert load.baskets() == {"9": ["z"]}
    assert load.rows("SELECT name, value FROM duckdb_settings()") == settings
    assert load.rows("SELECT table_name FROM duckdb_tables()") == [("baskets",)]


def test_a_late_value_settles_a_doubt(load):
    load("tid,item,day\n" + "1,a,01/02/2024\n" * 3000 + "2,b,01/13/2024\n")
    assert load.rows("SELECT DISTINCT CAST(day AS VARCHAR) FROM baskets ORDER BY 1") == [
        ("2024-01-02",),
        ("2024-01-13",),
    ]


def test_a_late_quote_among_baskets(load):
    baskets = load("a,b\n" * 3000 + '"c,d",e\n', layout="baskets")
    assert (len(baskets), baskets[3001]) == (3001, ["c,d", "e"])
