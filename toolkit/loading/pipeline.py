"""Runs one load: find the files, understand them, write the table, report."""

from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import duckdb

from toolkit.common.errors import ToolkitError
from toolkit.common.options import size_in_bytes
from toolkit.common.progress import Listener, Log
from toolkit.common.temporary import temporary_folder
from toolkit.db.borrowed_settings import borrowed
from toolkit.db.connections import Connection, opened, plain_errors
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.loading import files, frames, guessing, outcome
from toolkit.loading.attempt import UNREADABLE, Attempt, UnclearColumns
from toolkit.loading.frame import Frame
from toolkit.loading.guessing import marks
from toolkit.loading.layouts import BasketPlan
from toolkit.loading.report import LoadReport
from toolkit.loading.request import Request, separator_name
from toolkit.loading.writer import TableWriter, any_item

_SHOWN = 20  # items of the sample basket, and groups of similar labels
_WIDE = 200  # columns
_CHECKED_BYTES = 20_000_000  # a command is tried on a smaller file before it is advised


class _Irregular(Exception):
    """A hopeful write met a row unlike the first ones, and was rolled back."""


def run(request: Request, frame: Any, progress: Listener | None) -> LoadReport:
    """Load the request's files, or else the frame."""
    log = Log(progress)
    with plain_errors(), temporary_folder() as folder, duckdb.connect() as private:
        if frame is not None:
            request, saved = frames.saved(Database(private), frame, request, folder)
        elif isinstance(request.db, Connection):
            files.check_access(request.db, request.files)
        inputs = files.find(request, folder) if frame is None else [saved]
        formats = {file.format for file in inputs}
        settled = request.for_formats(formats)
        with opened(request.db, "create") as connection:
            db = Database(connection)
            joined = db.in_transaction()
            hopeful = formats == {"csv"} and not joined
            attempt = Attempt(settled, _probe(private, db, request, folder), folder, joined, hopeful)
            try:
                is_open = formats == {"arff"} and request.leaves_layout_open
                if is_open and (guess := marks.for_arff(request, _format(inputs[0]).sample(attempt, inputs[0]))):
                    attempt = replace(attempt, request=replace(request, **guess.flags), guess=guess)
                report = _load_any(db, attempt, inputs, log)
            except UnclearColumns as unclear:
                report = _load_any(db, _guessed(attempt, request, inputs, unclear), inputs, log)
        if connection is not request.db:
            connection.close()
    return report


def _load_any(db: Database, attempt: Attempt, inputs: list[files.Input], log: Log) -> LoadReport:
    """Load hopefully, and again if a row was irregular."""
    try:
        return _load(Database(db.connection), attempt.again(hopeful=attempt.hopeful), inputs, log)
    except _Irregular:
        return _load(Database(db.connection), attempt.again(), inputs, log)


def _format(file: files.Input) -> ModuleType:
    return import_module(f"toolkit.loading.formats.{file.format}")


def _guessed(attempt: Attempt, request: Request, inputs: list[files.Input], unclear: UnclearColumns) -> Attempt:
    """The attempt with the flags that the first file's values call for."""
    first, formats = inputs[0], {file.format for file in inputs}

    def check(advised: Request) -> None:
        if first.path.stat().st_size < _CHECKED_BYTES:
            _understand(replace(attempt.again(), request=advised.for_formats(formats)), [first], Log())

    if not unclear.label.startswith(first.label):
        raise unclear
    sample = _format(first).sample(replace(attempt.again(), request=request), first)
    guess = guessing.choose(request, sample, unclear, check)
    return replace(attempt, request=replace(request, **guess.flags).for_formats(formats), guess=guess)


def _probe(private: Connection, db: Database, request: Request, folder: Path) -> Database:
    private.execute(f"SET temp_directory = {literal(folder)}; SET threads = {db.setting('threads')}")
    private.execute(f"SET memory_limit = {literal(_given_memory(request) or db.setting('memory_limit'))}")
    private.execute("SET enable_progress_bar = false")
    return Database(private)


def _load(db: Database, attempt: Attempt, inputs: list[files.Input], log: Log) -> LoadReport:
    # Settings are given back after the transaction, since a failed one takes no more statements.
    with ExitStack() as settings, db.transaction():
        writer = TableWriter(db, attempt.request)
        attempt, frame, plan = _understand(replace(attempt, stored_types=writer.types), inputs, log)
        memory = _given_memory(attempt.request) or _enough_memory(db, frame)
        settings.enter_context(borrowed(db.connection, memory_limit=memory, **_quick_planning(db, frame)))
        log.announce("Writing the table")
        try:
            written = writer.write(attempt, plan)
        except UNREADABLE:
            if attempt.hopeful:
                raise _Irregular from None
            raise
        log.announce("Counting baskets and items")
        return _report(db, attempt, frame, inputs, written)


def _understand(attempt: Attempt, inputs: list[files.Input], log: Log) -> tuple[Attempt, Frame, BasketPlan]:
    try:
        sources = []
        for at, file in enumerate(inputs):
            log.announce(f"Reading {file.label}", at / len(inputs) if len(inputs) > 1 else None)
            sources.append(_format(file).read(attempt, file))
        frame = Frame(attempt, sources)
        with borrowed(attempt.probe.connection, **_quick_planning(attempt.probe, frame)):
            plan = import_module(f"toolkit.loading.layouts.{attempt.request.layout}").plan(frame)
            if not attempt.request.append and not attempt.probe.rows(any_item(plan)):
                raise ToolkitError(f"{frame.label} holds no items. Check the export that made it.")
        return attempt, frame, plan
    except UNREADABLE:
        if attempt.careful:
            raise
    return _understand(attempt.again(careful=True), inputs, log)


def _quick_planning(db: Database, frame: Frame) -> dict[str, str]:
    """Settings for a wide file. DuckDB's search for common subexpressions takes the square of the columns."""
    if len(frame.columns) < _WIDE or db.setting("lock_configuration"):
        return {}
    return {"disabled_optimizers": ",".join(filter(None, [db.setting("disabled_optimizers"), "common_subexpressions"]))}


def _given_memory(request: Request) -> str | None:
    return None if request.memory_limit is None else f"{size_in_bytes(request.memory_limit)}B"


def _enough_memory(db: Database, frame: Frame) -> str | None:
    """Left alone, DuckDB keeps what it has written in memory. A caller's connection keeps its own limit."""
    target = frame.attempt.request.db
    if isinstance(target, Connection) or target == ":memory:":
        return None
    return f"{128 + db.setting('threads') * (96 + 8 * len(frame.columns))}MiB"


def _report(db: Database, attempt: Attempt, frame: Frame, inputs: list[files.Input], written: Sql) -> LoadReport:
    items = db.scratch("items", render("loading/item_counts", table=written))
    rows, baskets, distinct, itemless = db.row(render("loading/figures", table=written, items=items))
    if itemless:
        attempt.notes.append(f"{itemless:,} rows have no item. Their baskets still count.")
    separators = dict.fromkeys(separator_name(source.separator) for source in frame.sources if source.separator)
    report = LoadReport(
        table=attempt.request.table,
        files=[file.label for file in inputs],
        format=", ".join(dict.fromkeys(file.format for file in inputs)),
        layout=str(attempt.request.layout),
        separator=", ".join(separators) or None,
        rows=rows,
        baskets=baskets,
        items=distinct,
        columns={column: str(kind) for column, kind in db.columns(written).items()},
        sample=[item for (item,) in db.rows(render("loading/sample", table=written, most=_SHOWN))],
        left_out=dict(+attempt.left_out),
        similar_labels=[group for (group,) in db.rows(render("loading/similar_labels", items=items, most=_SHOWN))],
        notes=list(dict.fromkeys(attempt.notes)),
    )
    return outcome.checked(db, attempt, report, written, items)
