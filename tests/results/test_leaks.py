"""Nothing private reaches a result, a report or a file that is left behind, and users' text stays text."""

import csv
import io
import json
import os
import re
import signal
import stat
import subprocess
import time

import duckdb
import pytest
from support import command, mine, parse

import toolkit
from toolkit.common.credentials import masked

SECRETS = [
    "'host=db password=hunter2 user=me'",
    "'host=db password = hunter2'",
    "'host=db password=''my hunter2'' user=me'",
    "'Server=db;Pwd={my;hunter2};Uid=me'",
    "'postgresql://me:hunter2@db/shop'",
    "'postgresql://me:a/b@hunter2@db/shop'",
    "'me:hunter2@tcp(db)/shop'",
    "'https://files.example.org/a.csv?X-Amz-Credential=hunter2&X-Amz-Signature=hunter2'",
    "'https://files.example.org/a.csv?sv=1&sig=hunter2'",
    "'s3://bucket/a.csv?s3_secret_access_key=hunter2'",
    "'md:shop?motherduck_token=hunter2'",
    "'AccountName=me;AccountKey=hunter2=='",
    "{'Authorization': 'Bearer hunter2'}",
    "struct_pack(password := 'my hunter2')",
    "struct_pack(api_key => 'hunter2')",
    "'x' /* password=hunter2 */",
]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_credential_is_masked(secret):
    assert "hunter2" not in masked(secret)
    assert masked(masked(secret)) == masked(secret)
    assert duckdb.SQLExpression(masked(secret)) is not None


@pytest.mark.parametrize(
    "text",
    ["token = 'the' AND key = 5", "email = 'a@example.org' AND at::TIME > '10:30'", "FROM 'https://example.org/a.csv'"],
)
def test_ordinary_sql_is_not_masked(text):
    assert masked(text) == text


def test_credentials_are_neither_stored_nor_shown(tmp_path):
    query = "SELECT range // 2 AS tid, range % 2 AS item, 'password=hunter2' AS login FROM range(6)"
    path, where = tmp_path / "shop.duckdb", "login <> 'ftp://me:hunter2@host'"
    with toolkit.mine(query=query, where=where, db=path, show_sql=True) as result:
        result.report(tmp_path / "report.html")
        shown = [result.sql, result.summary(), result.run.fetchall(), result._repr_html_()]
        assert len(result.rules) == 2
    with pytest.raises(toolkit.ToolkitError) as error:
        toolkit.mine(query="FROM 'absent/password=hunter2'")
    assert "hunter2" not in f"{shown} {error.value}"
    assert not any(b"hunter2" in file.read_bytes() for file in tmp_path.iterdir())


def test_an_output_keeps_the_mode_of_the_file_that_it_replaces(tmp_path):
    result = mine(parse("ab x2"))
    for name, write in ("rules.csv", lambda path: toolkit.export(result.rules, path)), ("page.html", result.report):
        (path := tmp_path / name).touch(0o600)
        write(path)
        assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_size > 0) == (0o600, True)


@pytest.mark.parametrize("item", ["\uff1d1+1", "\uff20sum", "x;=1+1", 'x;"=1+1', "x\t+1", "x\n-1", "x; @a"])
def test_no_cell_is_a_formula_wherever_a_spreadsheet_cuts(item):
    result, written = mine([[item, "b"]], min_count=1), io.BytesIO()
    toolkit.export(result.recommend(["b"]).project('*, [item] AS listed, 1 AS "=heading"'), written)
    text = written.getvalue().decode()
    assert not re.search('(^|[,;\t\n])[ "]*[-=+@\uff1d\uff20]', text)
    assert json.loads(next(csv.DictReader(io.StringIO(text)))["listed"]) == [item]


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_copy_of_stdin(tmp_path, blow):
    arguments = command("load", "-", "--db", tmp_path / "shop.duckdb")
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        stop_when_it_writes(process, tmp_path, blow)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_draft(tmp_path, blow):
    toolkit.mine([list(range(17))] * 2, db=tmp_path / "shop.duckdb", min_count=2).close()  # 129 million rules
    (folder := tmp_path / "out").mkdir()
    with subprocess.Popen(command("rules", "--db", tmp_path / "shop.duckdb", "-o", folder / "all.csv")) as process:
        stop_when_it_writes(process, folder, blow)
    assert not list(folder.iterdir())


def stop_when_it_writes(process, folder, blow):
    try:
        while not list(folder.glob(".toolkit*")):
            assert process.poll() is None
            time.sleep(0.02)
        time.sleep(0.2)
        process.send_signal(blow)
        assert process.wait(60) == 128 + blow
    finally:
        process.kill()
