"""Mining into a file of results, while others read it and the source."""

import json
import random
import subprocess
import sys
import time
from contextlib import contextmanager

import duckdb
import pytest
from support import cli, command, make_db, one, parse

import toolkit

BASKETS = parse("abc x30; ab x10; bc; ad x20; d; e")
READER = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=True)
for query in sys.stdin:
    print(connection.execute(query).fetchall()[0][0], flush=True)"""


@pytest.fixture
def source(tmp_path):
    return make_db(tmp_path / "sales.duckdb", BASKETS)


@pytest.fixture
def results(tmp_path):
    return tmp_path / "results.duckdb"


@contextmanager
def reader(path):
    """Another process that holds a file open, as a function from a query to its value."""
    with subprocess.Popen([sys.executable, "-c", READER, path], stdin=-1, stdout=-1, text=True) as process:

        def ask(query):
            print(query, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        ask("SELECT 1")
        yield ask


def threshold(result):
    with result:
        return one(result.run)["min_count"]


def test_readers_keep_the_old_results_and_other_schemas_survive(source, results):
    content = source.read_bytes()
    toolkit.mine(db=source, output=results, min_count=2, schema="other").close()
    toolkit.mine(db=source, output=results, min_count=3).close()
    with reader(source), reader(results) as ask, toolkit.open(results) as earlier:
        assert threshold(toolkit.mine(db=source, output=results, min_count=4)) == 4
        assert ask("SELECT min_count FROM mined.run") == "3"
        assert (threshold(toolkit.open(results)), one(earlier.run)["min_count"]) == (4, 3)
    with reader(results) as ask:
        assert [ask(f"SELECT min_count FROM {schema}.run") for schema in ("mined", "other")] == ["4", "2"]
        assert ask("SELECT count(*) > 0 FROM other.rule_quality") == "True"
        assert ask("SELECT count(comment) FROM duckdb_columns() WHERE table_name = 'rules'") == "22"
    assert source.read_bytes() == content
    assert sorted(path.name for path in results.parent.iterdir()) == ["results.duckdb", "sales.duckdb"]


@pytest.mark.many_cases
@pytest.mark.parametrize(
    "theirs",
    [
        "CREATE VIEW mined.mine AS FROM mined.rules",
        "CREATE TABLE notes (x INT)",
        "CREATE OR REPLACE VIEW mined.rules AS SELECT 1",
        "CREATE MACRO twice(x) AS 2 * x",
        "CREATE SEQUENCE mined.numbers",
        "CREATE TYPE mood AS ENUM ('ok')",
        "CREATE SCHEMA empty",
    ],
)
def test_a_file_with_anything_else_is_not_replaced(source, results, theirs):
    toolkit.mine(db=source, output=results, min_count=2).close()
    duckdb.connect(results).execute(theirs).close()
    content = results.read_bytes()
    with pytest.raises(toolkit.ToolkitError, match="holds more than results"):
        toolkit.mine(db=source, output=results, min_count=2)
    assert results.read_bytes() == content


def test_a_failed_run_leaves_the_file_alone(source, results):
    results.write_text("my notes")
    for output in (results, source):
        with pytest.raises(toolkit.ToolkitError):
            toolkit.mine(db=source, output=output)
    assert results.read_text() == "my notes"
    results.unlink()
    toolkit.mine(db=source, output=results, min_count=2).close()
    with pytest.raises(toolkit.TooManyItemsets):
        toolkit.mine(db=source, output=results, min_count=1, max_itemsets=2)
    assert threshold(toolkit.open(results)) == 2


def test_a_run_that_another_overtook_loses_nothing(source, results):
    def overtake(progress):
        if progress.step == "storing the results":
            toolkit.mine(BASKETS, output=results, min_count=5, schema="other").close()

    with pytest.raises(toolkit.LockedError):
        toolkit.mine(db=source, output=results, min_count=2, progress=overtake)
    assert threshold(toolkit.open(results, "other")) == 5


def test_the_source_may_be_open_for_writing_in_this_process(source, results):
    with duckdb.connect(source) as connection, toolkit.mine(db=connection, output=results, min_count=2) as result:
        assert len(result.evaluate(where="tid > 20")) == len(result.rules)
        assert result.source_changed() is False
        connection.execute("UPDATE baskets SET item = 'z' WHERE tid = 1")
        assert result.source_changed() is True
        assert connection.sql("SHOW DATABASES").fetchall() == [("sales",)]


@pytest.mark.slow
def test_every_reading_command(source, results, tmp_path):
    assert f"--db {results}" in cli("mine", "--db", source, "-o", results).stderr
    later = ["--where", "tid > 20"]
    with_baskets = [
        ["evaluate", *later],
        ["backtest", *later],
        ["recommend", "--table", "baskets"],
        ["compare", "--by", "tid % 2"],
    ]
    for words in [
        ["rules"],
        ["itemsets"],
        ["partners"],
        ["recommend", "a"],
        ["report", "-o", tmp_path / "r.html"],
        *with_baskets,
    ]:
        assert cli(*words, "--db", results).returncode == 0, words
    moved = source.rename(tmp_path / "moved.duckdb")
    assert "--source" in cli(*with_baskets[0], "--db", results).stderr
    assert cli(*with_baskets[0], "--db", results, "--source", moved).returncode == 0
    statuses = [cli("status", "--db", results, "--json", *flags) for flags in ([], ["--source", moved])]
    assert [json.loads(status.stdout)["source_changed"] for status in statuses] == [None, False]


@pytest.mark.slow
def test_kill_9_leaves_the_old_file_or_the_new(source, results):
    toolkit.mine(db=source, output=results, min_count=1).close()
    words, chance, count = ["mine", "--db", source, "-o", results, "--quiet", "--min-count"], random.Random(0), 1
    began = time.perf_counter()
    cli(*words, 1)
    whole = time.perf_counter() - began
    for wanted in range(2, 22):
        with subprocess.Popen(command(*words, wanted)) as process:
            time.sleep(whole * chance.uniform(0.4, 1.1))
            process.kill()
        with toolkit.open(results) as result:
            assert one(result.run)["min_count"] in (count, wanted)
            count = one(result.run)["min_count"]
            assert len(result.itemsets) == len(toolkit.mine(BASKETS, min_count=count).itemsets)


def test_status_says_when_the_source_has_changed(source):
    with duckdb.connect(source) as connection:
        connection.execute("CREATE VIEW recent AS FROM baskets")
        assert toolkit.mine("recent", db=connection, min_count=2).source_changed() is None
        connection.execute("BEGIN; INSERT INTO baskets VALUES (98, 'a')")
        result = toolkit.mine(db=connection, min_count=2)
        connection.execute("COMMIT; CHECKPOINT")
        assert result.source_changed() is False
        connection.execute("INSERT INTO baskets VALUES (99, 'a')")
    assert "The source has changed" in cli("status", "--db", source).stdout
