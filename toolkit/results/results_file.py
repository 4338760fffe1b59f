"""Results in a file of their own, which is built aside and then swapped in, so that mining blocks no reader."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import duckdb

from toolkit.common.errors import LockedError, ToolkitError, UsageError, listing
from toolkit.db.connections import NEW_FILE, Connection, attached, opened, private_reader
from toolkit.db.database import Database
from toolkit.db.quoting import folded, name
from toolkit.db.templates import render
from toolkit.results.output_files import replacing
from toolkit.storage.reader import StoredRun, read_run
from toolkit.storage.writer import made_by


@contextmanager
def drafted(connection: Connection, path: Path, schema: str) -> Iterator[str]:
    """The name of an attached draft with the file's other schemas. It replaces the file if the block succeeds."""
    source = Database(connection)
    if source.in_transaction():
        raise UsageError("--output replaces a file, which a transaction could not undo. Commit first.")
    if path.exists() and (not path.is_file() or (source.catalog.file and path.samefile(source.catalog.file))):
        raise UsageError(f"{path} is the source, or no plain file. Give --output a file of its own.")
    before = _version(path)
    with ExitStack() as reading, replacing(path, database=True) as draft:
        duckdb.connect(draft, config=NEW_FILE).close()
        if path.exists() and path.stat().st_size:  # reading it keeps writers out until it is replaced
            _copy_other_schemas(Database(reading.enter_context(closing(private_reader(path)))), path, schema, draft)
        if Path(f"{path.resolve()}.wal").exists():
            raise ToolkitError(
                f"{path} has changes in its .wal file. Open it for writing and close it, then try again."
            )
        with attached(connection, draft, read_only=False) as alias:
            yield alias
            connection.execute(f"CHECKPOINT {alias}")
        if _version(path) != before:
            raise LockedError(f"Another run has replaced {path} meanwhile. Try again.")
        if os.name == "nt":  # which replaces no file that is open
            reading.close()


def _version(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


def _copy_other_schemas(old: Database, path: Path, schema: str, draft: Path) -> None:
    objects = old.rows(render("results/file_objects"))
    runs = {at: read_run(old, at) for at in {at for at, _, _ in objects}}
    ours = {at: made_by(old, at, run) for at, run in runs.items() if run}
    theirs = [
        f"{kind} {called}"
        for at, kind, called in objects
        if at not in ours or not (kind == "schema" or (kind in ("table", "view") and called in ours[at]))
    ]
    if theirs:
        raise ToolkitError(
            f"{path} holds more than results ({listing(theirs, 5)}), and would be replaced. Give --output another file."
        )
    if any(folded(at) != folded(schema) for at in ours):
        with attached(old.connection, draft, read_only=False) as alias:
            old.connection.execute(f"COPY FROM DATABASE {name(old.catalog.database)} TO {alias}")


def source_file(stored: StoredRun, given: Path | None) -> Path | None:
    """The database that was mined into a file of results: where it was, or else beside them."""
    if given or not (then := stored.run.get("source_database")):
        return given
    places = Path(then), Path(stored.db.catalog.file or then).with_name(Path(then).name)
    return next((place for place in places if place.is_file()), None)


@contextmanager
def with_source(stored: StoredRun, source: Path) -> Iterator[StoredRun]:
    """The run, on a connection to its source. That is read-only, and open only until the block ends."""
    results = Path(stored.db.catalog.file)
    with (
        opened(source, "read") as connection,
        closing(connection),
        attached(connection, results, read_only=True) as alias,
    ):
        db = Database(connection)
        with db.transaction():
            yield StoredRun(db, stored.schema_parts[-1], alias)
