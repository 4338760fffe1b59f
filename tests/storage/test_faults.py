"""Whatever goes wrong, the earlier results or the new ones stand whole, and the message is plain."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time

import duckdb
import pytest
from support import cli, command, make_db, without_privileges

import toolkit

pytestmark = pytest.mark.slow

EARLIER, LATER = (3, 7), (2, 2**19 - 1)  # (min_count, itemsets)
AGAIN = ["--min-count", "2", "--algorithm", "fpgrowth", "--quiet"]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = make_db(tmp_path_factory.mktemp("faults") / "sales.duckdb", [list(range(19))] * 2 + [[0, 1, 2]])
    toolkit.mine(db=path, min_count=3, algorithm="fpgrowth").close()
    return path


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original, tmp_path / "sales.duckdb")


def standing(path):
    """Which results the file holds. The source must be untouched, and the views must agree with the run."""
    with toolkit.open(path) as result:
        assert result.connection.execute("SELECT count(*), sum(item) FROM baskets").fetchall() == [(41, 345)]
        assert len(result.items) == 19
        return result.run.project("min_count").fetchall()[0][0], len(result.itemsets)


def watched(path, step, *options):
    """A run that says when it reaches a step, and goes on. At "written" it has changed the tables, and waits."""
    script = f"""
import time, toolkit.cli
from toolkit.common.progress import Log
from toolkit.db.database import Database
announce, write = Log.announce, Database.write
def tell(log, name, share=None):
    announce(log, name, share)
    if name.startswith({step!r}) and share is None:
        print(flush=True)
def wait(*statement, **how):
    write(*statement, **how)
    if {step!r} == "written":
        print(flush=True)
        time.sleep(600)
Log.announce, Database.write = tell, wait
toolkit.cli.main()"""
    arguments = [sys.executable, "-c", script, "mine", "--db", path, *options]
    process = subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "\n", process.stderr.read()
    return process


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_killed_between_the_write_and_the_commit(path, blow):
    with watched(path, "written", *AGAIN) as process:
        process.send_signal(blow)
    assert standing(path) == EARLIER


@pytest.mark.parametrize("delay", [0, 0.02, 0.05, 0.08, 0.12, 0.2])
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_killed_while_storing(path, delay, blow):
    with watched(path, "storing", *AGAIN) as process:
        time.sleep(delay)
        process.send_signal(blow)
        assert "Traceback" not in process.stderr.read()
    assert standing(path) in (EARLIER, LATER)
    toolkit.mine(db=path, min_count=3).close()
    assert standing(path) == EARLIER


# Neither would finish in hours, so the wait below tests that the signal is heeded, not how fast a machine is.
_ENDLESS_SQL = "SELECT range AS tid, range AS item FROM range(1e14::BIGINT) WHERE hash(range) = 1"
_DENSE = "SELECT range // 90 AS tid, range % 90 AS item FROM range(90000) WHERE hash(md5(range::VARCHAR)) % 10 < 9"
_ENDLESS_SEARCH = ["--query", _DENSE, "--min-count", "50", "--algorithm", "fpgrowth", "--max-itemsets", str(10**11)]


@pytest.mark.parametrize(
    ("step", "options"),
    [("read", ["--query", _ENDLESS_SQL]), ("mine conditional", _ENDLESS_SEARCH)],
    ids=["in SQL", "in a kernel"],
)
def test_ctrl_c(path, step, options):
    with watched(path, step, *options) as process:
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(20) == 130
        finally:
            process.kill()
        assert process.stderr.read().startswith("Interrupted")
    assert standing(path) == EARLIER


def limited(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


def test_a_full_disk(path):
    done = cli("mine", "--db", path, *AGAIN, preexec_fn=limited(resource.RLIMIT_FSIZE, path.stat().st_size + 300_000))
    assert (done.returncode, done.stderr[:23]) == (1, "Error: The disk is full")
    assert standing(path) == EARLIER


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_out_of_memory(path):
    vast = [
        "--query",
        "SELECT 1 AS tid, range AS item FROM range(33)",
        "--max-itemsets",
        str(10**10),
        "--min-count",
        "1",
    ]
    done = cli(
        "mine", "--db", path, *vast, "--algorithm", "fpgrowth", preexec_fn=limited(resource.RLIMIT_AS, 16 * 10**9)
    )
    assert (done.returncode, done.stderr[:20]) == (1, "Error: Out of memory")
    assert standing(path) == EARLIER


def unprivileged(*arguments):
    return subprocess.run([*without_privileges(), *command(*arguments)], capture_output=True, text=True)


def test_a_read_only_file(path):
    path.chmod(0o444)
    done = unprivileged("mine", "--db", path)
    assert (done.returncode, done.stderr[:26]) == (1, "Error: Access is read-only")
    assert "{0} => {1, 2}" in unprivileged("rules", "--db", path).stdout
    with duckdb.connect(path, read_only=True) as connection, pytest.raises(toolkit.ToolkitError, match="read-only"):
        toolkit.mine(db=connection)


def test_a_locked_database(path):
    with duckdb.connect(path):
        for name in ("mine", "rules"):
            done = cli(name, "--db", path)
            assert done.returncode == 75
            assert f"(PID {os.getpid()})" in done.stderr
    with toolkit.open(path):
        assert cli("rules", "--db", path).returncode == 0


def test_two_processes_at_once(path):
    processes = [subprocess.Popen(command("mine", "--db", path, *AGAIN), stderr=subprocess.PIPE) for _ in range(2)]
    assert sorted(process.wait() for process in processes) in ([0, 0], [0, 75])
    assert standing(path) == LATER


def test_two_connections_at_once(path):
    with duckdb.connect(path) as first:
        first.execute("BEGIN")
        toolkit.mine(db=first, min_count=2, algorithm="fpgrowth")
        with pytest.raises(toolkit.LockedError, match="Another connection"):
            toolkit.mine(db=first.cursor(), min_count=3)
        first.execute("COMMIT")
    assert standing(path) == LATER
