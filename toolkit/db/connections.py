"""Opens database files, and turns DuckDB's failures into plain errors."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import duckdb

from toolkit.common.errors import LockedError, ToolkitError, UsageError, first_line
from toolkit.db.quoting import literal, name

Connection = duckdb.DuckDBPyConnection
Target = Connection | str | os.PathLike[str] | None
Mode = Literal["read", "write", "create"]

NEW_FILE: dict[str, Any] = {"storage_compatibility_version": "v1.4.0"}  # so that clients of 1.4 can open it
_DATA_SUFFIXES = {".csv", ".tsv", ".txt", ".gz", ".zst", ".parquet", ".json", ".jsonl", ".ndjson", ".xlsx"}


@contextmanager
def plain_errors() -> Iterator[None]:
    """Raise what goes wrong inside as a ToolkitError, and an interrupted query as KeyboardInterrupt."""
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except (duckdb.OutOfMemoryException, MemoryError) as error:
        raise ToolkitError(
            "Out of memory. Free some, or when mining raise the threshold or set --memory-limit to what is free."
        ) from error
    except duckdb.Error as error:
        raise _explained(first_line(error)) from error
    except OSError as error:
        raise _explained(f"{error.strerror}: {error.filename}" if error.filename else str(error)) from error
    except RuntimeError as error:
        if "Query interrupted" in str(error):
            raise KeyboardInterrupt from None
        raise


def _explained(message: str) -> ToolkitError:
    if re.search("Could not set lock|being used by another process", message):
        holder = re.search(r"held in (.*?\(PID \d+\))", message)
        return LockedError(
            f"The database is locked by {holder[1] if holder else 'another process'}. "
            "Close it there, or wait for it to finish, and try again."
        )
    if re.search("write-write conflict|Transaction conflict|Conflict on", message):
        return LockedError("Another connection is changing the same tables. Try again when it is done.")
    if re.search("with a different configuration|Unique file handle conflict", message):
        return LockedError(
            "This process has the database open with other settings. "
            "Pass that connection as db=, or close it (or its Result) first."
        )
    if re.search("No space left|File too large|Disk quota", message):
        return ToolkitError(f"The disk is full; free some space and try again. ({message})")
    if re.search("read-only mode|Read-only file system|Permission denied", message):
        return ToolkitError(f"Access is read-only or denied; change that, or work on a copy. ({message})")
    return ToolkitError(message)


def unwrapped(target: Any) -> Any:
    """The connection inside a wrapper that forwards its methods, as dbt's session does. Anything else as it is."""
    inner = getattr(getattr(target, "begin", None), "__self__", None)
    return inner if isinstance(inner, Connection) else target


@contextmanager
def attached(connection: Connection, path: Path, read_only: bool) -> Iterator[str]:
    """Attach a file under a name that is free, until the block ends. A failure leaves an open transaction whole."""
    alias = f"toolkit_{os.urandom(8).hex()}"
    with connection.cursor() as cursor:
        cursor.execute(f"ATTACH {literal(path)} AS {alias} (TYPE duckdb, READ_ONLY {literal(read_only)})")
        try:
            yield alias
        finally:
            cursor.execute(f"DETACH {alias}")


def private_reader(path: Path) -> Connection:
    """A read-only connection to the file that is there now. `duckdb.connect` would share one that it has replaced."""
    connection, alias = duckdb.connect(), name(path.stem + "_db" * (path.stem in ("memory", "main", "system", "temp")))
    connection.execute(f"ATTACH {literal(path)} AS {alias} (TYPE duckdb, READ_ONLY); USE {alias}.main")
    return connection.execute("SET enable_progress_bar = false")


@contextmanager
def opened(target: Target, mode: Mode) -> Iterator[Connection]:
    """A connection to `target`, still open afterwards.

    If the block fails, a connection made here is closed and a file made here is removed.
    """
    with plain_errors():
        if isinstance(target, Connection):
            yield target
            return
        if not isinstance(target, str | os.PathLike | None):
            raise UsageError(f"db must be a DuckDB connection, a path or None, not {type(target).__name__}.")
        path = local_path(target)
        created = path if path and _ensure_file(path, mode) else None
        connection = _connect(path, mode)
        try:
            connection.execute("SET enable_progress_bar = false")
            yield connection
        except BaseException:
            empty = created and _holds_nothing(connection)
            connection.close()
            if created and empty:
                created.unlink(missing_ok=True)
            raise


def local_path(target: str | os.PathLike[str] | None) -> Path | None:
    """The file that `target` names; None for a database in memory."""
    if target is None or os.fspath(target) == ":memory:":
        return None
    path = Path(target).expanduser().absolute()
    if re.match(r":memory:|[A-Za-z][\w+]+:", os.fspath(target)) and not path.exists():
        raise UsageError(
            f"--db takes a local file, and {os.fspath(target)} names another kind of database. "
            "In Python, pass a connection to it as db=. For a file of that name, give its absolute path."
        )
    return path


def _ensure_file(path: Path, mode: Mode) -> bool:
    """Check the path, since DuckDB would create a mistyped one. True if the file is new."""
    if path.suffix.lower() in _DATA_SUFFIXES:
        raise ToolkitError(
            f"{path.name} is a data file, not a DuckDB database. "
            f"Load it first: toolkit load {path.name} --db sales.duckdb"
        )
    if path.is_dir():
        raise ToolkitError(f"{path} is a folder. Give --db the path of a database file.")
    if path.exists():
        return False
    if mode != "create":
        raise ToolkitError(
            f"There is no database at {path}. Check --db, or make one with toolkit load or toolkit demo."
        )
    if not path.parent.is_dir():
        raise ToolkitError(f"The folder {path.parent} does not exist. Create it, or change --db.")
    duckdb.connect(path, config=NEW_FILE).close()
    return True


def _connect(path: Path | None, mode: Mode) -> Connection:
    """Connect with default settings, so that the caller's own `duckdb.connect(path)` can share the file."""
    if path and mode == "read":
        try:
            return duckdb.connect(path, read_only=True)
        except duckdb.ConnectionException:
            pass  # this process already has the file open for writing
    return duckdb.connect(path or ":memory:")


def _holds_nothing(connection: Connection) -> bool:
    """A run that raced us to a new file may have stored results in it."""
    try:
        return not connection.execute("FROM duckdb_tables() WHERE NOT temporary").fetchall()
    except duckdb.Error:
        return False
