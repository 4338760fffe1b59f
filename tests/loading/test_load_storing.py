"""Replacing, appending, transactions, options and the command."""

import json
import shlex
import subprocess
import sys

import duckdb
import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

import toolkit

TABLES = "SELECT table_name FROM duckdb_tables() UNION ALL SELECT view_name FROM duckdb_views() WHERE NOT internal"


def command(*words, stdin=b"", folder=None):
    run = [sys.executable, "-m", "toolkit", *map(str, words)]
    return subprocess.run(run, input=stdin, capture_output=True, cwd=folder)


def test_a_table_is_never_overwritten_unasked(load):
    load("tid,item\n1,a\n")
    assert "--replace" in load.refusal("tid,item\n2,b\n", replace=False)
    assert load.baskets() == {"1": ["a"]}


def test_numbered_baskets_never_merge(load):
    files = [load.write("a,b\nc\n", "1.csv"), load.write("d;e\n", "2.csv")]
    assert load.files(files, layout="baskets") == {1: ["a", "b"], 2: ["c"], 3: ["d", "e"]}
    assert load("f,g\n", layout="baskets", append=True)[4] == ["f", "g"]
    assert (load.report.rows, load.report.baskets) == (2, 1)
    assert "would merge" in load.refusal("tid,item\n1,z\n", append=True)
    load("tid,item\n1,a\n")
    assert "not numbered" in load.refusal("f,g\n", layout="baskets", append=True)


def test_several_files_match_by_name(load):
    files = [load.write("tid,item,n\n1,a,1\n", "1.csv"), load.write('{"N": 2.5, "ITEM": "b", "tid": 1}', "2.jsonl")]
    load.files(files)
    assert load.rows("FROM baskets") == [("1", "a", 1.0), ("1", "b", 2.5)]


def test_appending_changes_no_value(load):
    load("tid,item,n,code\n1,a,1,x\n")
    load("CODE,n,tid,item\n1.50,2.5,1,b\n", append=True)
    assert load.rows("FROM baskets") == [("1", "a", 1.0, "x"), ("1", "b", 2.5, "1.50")]
    assert any("already" in note for note in load.report.notes)
    assert "'many'" in load.refusal("tid,item,n\n2,c,many\n", append=True)
    assert "'new'" in load.refusal("tid,item,new\n2,c,1\n", append=True)
    assert load("tid,item\n", append=True) == {"1": ["a", "b"]}


def test_bins_are_not_appended(load):
    content = "x,y\n" + "".join(f"{n},a\n" for n in range(9))
    load(content, layout="table")
    assert "--bins 0" in load.refusal(content, layout="table", append=True)


@pytest.mark.parametrize("table", ["Order Lines", "shop.lines", "x'; DROP TABLE t; --", 'a"b'])
def test_table_names(load, table):
    path = load.write("tid,item\n1,a\n")
    toolkit.load(path, db=load.con, table=table)
    toolkit.load(path, db=load.con, table=table, append=True)
    assert load.rows("SELECT estimated_size FROM duckdb_tables()") == [(2,)]


def test_on_the_callers_transaction(load):
    load.con.execute("SET default_collation = nocase; SET default_order = 'desc'; BEGIN; CREATE TABLE own (x INT)")
    settings = load.rows("SELECT name, value FROM duckdb_settings()")
    load.refusal("tid,item\n" + "1,a\n" * 2000 + "2\n")
    load("a,b\r\nA\nc\r\n", layout="baskets", memory_limit="1GB")
    assert (load.report.rows, load.report.items) == (4, 4)
    assert sorted(load.rows(TABLES)) == [("baskets",), ("own",)]
    assert load.rows("SELECT name, value FROM duckdb_settings()") == settings
    load.con.execute("ROLLBACK")
    assert load.rows(TABLES) == []


def test_a_failed_load_leaves_no_new_database(load):
    with pytest.raises(toolkit.ToolkitError):
        toolkit.load(load.write("tid,item\n1\n"), db=load.folder / "new.duckdb")
    assert [path.name for path in load.folder.iterdir()] == ["data.csv"]


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "wide"},
        {"replace": True, "append": True},
        {"bins": 3},
        {"layout": "table", "bins": -1},
        {"layout": "matrix", "item": "item"},
        {"sheet": "one"},
        {"encoding": "klingon"},
        {"separator": "ab"},
        {"memory_limit": "lots"},
        {"tid": "item"},
    ],
)
def test_usage_errors(load, options):
    with pytest.raises(toolkit.UsageError):
        load("tid,item\n1,a\n", **options)


def test_the_command_reads_stdin(tmp_path):
    done = command("load", "-", "--db", tmp_path / "d.duckdb", "--layout", "baskets", "--json", stdin=b"a b\nb\n")
    report = json.loads(done.stdout)
    assert (report["baskets"], report["items"], report["separator"], report["sample"]) == (2, 2, "space", ["a", "b"])


def test_the_suggested_command_works(tmp_path):
    (tmp_path / "it's $x.csv").write_text("Order No,Product `id`\n1,\x1b[1ma\n")
    refused = command("load", "it's $x.csv", "--db", "d.duckdb", folder=tmp_path)
    done = command(
        *shlex.split(refused.stderr.decode().partition("Perhaps: toolkit")[2].splitlines()[0]), folder=tmp_path
    )
    assert (refused.returncode, done.returncode, done.stdout) == (1, 0, b"")
    assert b"layout lines" in done.stderr
    assert b"\x1b" not in done.stderr
    with duckdb.connect(tmp_path / "d.duckdb") as con:
        assert con.execute("FROM baskets").fetchall() == [("1", "\x1b[1ma")]


def test_loading_a_csv_imports_nothing_heavy(load):
    script = "import sys, toolkit.cli.load; toolkit.load(sys.argv[1], db=':memory:'); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, load.write("tid,item\n1,a\n")], capture_output=True, check=True
    )
    assert not {b"numpy", b"pyarrow", b"pandas", b"numba", b"sqlglot", b"python_calamine"} & set(done.stdout.split())
