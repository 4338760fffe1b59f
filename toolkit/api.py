"""`mine`: from a source to stored results, in one transaction."""

import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from toolkit.common.errors import UsageError
from toolkit.common.progress import Listener, Log
from toolkit.db.borrowed_settings import borrowed
from toolkit.db.connections import Connection, Target, local_path, opened, private_reader, unwrapped
from toolkit.db.database import Database
from toolkit.db.templates import render
from toolkit.miners import local, memory
from toolkit.miners import spark as on_spark
from toolkit.miners.settings import Keep, Settings
from toolkit.result import Result
from toolkit.results import results_file
from toolkit.storage.writer import RunWriter

Share = float | str | Fraction  # such as 0.01, "1%" or "1/6"
Names = str | PathLike[str] | Sequence[str | PathLike[str]]
Items = str | int | Iterable[Any]


def mine(
    source: Any = None,
    *,
    db: Target = None,
    table: Any = None,
    query: str | None = None,
    tid: str | Sequence[str] | None = None,
    item: str | None = None,
    where: str | None = None,
    join: Names | None = None,
    on: str | Sequence[str] | None = None,
    label: str | None = None,
    category: str | None = None,
    customer: str | None = None,
    value: str | None = None,
    min_support: Share | None = None,
    min_count: int | None = None,
    top: int | None = None,
    min_confidence: Share | None = None,
    max_consequent: int | None = None,
    max_size: int | None = None,
    keep: Keep = "all",
    target: Items | None = None,
    exclude: Items | None = None,
    by: str | None = None,
    partners: int | None = None,
    algorithm: str = "auto",
    buckets: int | None = None,
    chunks: int | None = None,
    sample_fraction: Share | None = None,
    seed: int | None = None,
    no_verify: bool = False,
    spark: str | None = None,
    threads: int | None = None,
    memory_limit: str | int | None = None,
    max_itemsets: int | None = None,
    schema: str = "mined",
    output: str | PathLike[str] | None = None,
    show_sql: bool = False,
    progress: Listener | None = None,
) -> Result:
    """Find the frequent itemsets of `source`, and store them with their views in `db`.

    `source` is a table name, a DuckDB relation, a pandas, Polars or Spark DataFrame, an Arrow table, a
    one-hot frame or matrix, or a list of baskets. By default it is the table `baskets`, else the only one that fits.
    `db` is a connection, a path, or None for memory. The other keywords are the flags of `toolkit mine`.

    >>> mine([["bread", "milk"], ["bread"]], min_count=2).itemsets.select("label, count").fetchall()
    [('{bread}', 2)]
    """
    options = {
        key: value for key, value in locals().items() if key not in ("source", "db", "table", "output", "progress")
    }
    if source is not None and table is not None:
        raise UsageError("Give a source or table=, not both.")
    source = table if source is None else source
    settings, log = Settings.parse(on_spark.implied(source, options)), Log(progress)
    db, file = unwrapped(db), local_path(output)
    if output is None:
        in_db = not settings.query and not settings.spark and isinstance(source, str | None)
        with opened(db, "write" if in_db else "create") as connection:
            script = _run(connection, source, settings, log, None)
            return Result(connection, settings.schema, owned=connection is not db, script=script)
    if settings.show_sql or not file:
        raise UsageError("--output needs a file, and does not go with --show-sql, whose script writes where it runs.")
    with opened(db, "read") as connection:
        with results_file.drafted(connection, file, settings.schema) as draft:
            _run(connection, source, settings, log, draft)
        if connection is not db:
            connection.close()
        return Result(private_reader(file), settings.schema, owned=True)


def _run(connection: Connection, source: Any, settings: Settings, log: Log, home: str | None) -> list[str] | None:
    """Mine and publish, in the current database or an attached `home`. Returns the script, if one was asked for."""
    started_at, began = datetime.now(UTC).replace(tzinfo=None), time.perf_counter()
    db, budget = Database(connection, trace=settings.show_sql), memory.budget(settings.memory_limit, 0)
    with borrowed(connection, threads=settings.threads, memory_limit=budget.setting), db.transaction():
        writer = RunWriter(db.within(home), settings.schema)
        source_database = home and (str(Path(db.catalog.file).absolute()) if db.catalog.file else "")
        with (on_spark if settings.spark else local).mined(db, source, settings, log) as run:
            log.announce("storing the results")
            times = {"started_at": started_at, "seconds": time.perf_counter() - began}
            writer.publish(run, settings, log.passes, times | {"source_database": source_database})
    return db.script and [render("miners/script/preface"), *db.script]
