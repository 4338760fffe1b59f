"""`mine`: from a source to stored results, in one transaction."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from toolkit import algorithms, memory, spark
from toolkit.baskets import encode
from toolkit.borrowed_settings import borrowed
from toolkit.connections import Target, opened
from toolkit.database import Database
from toolkit.errors import TooManyItemsets, UsageError
from toolkit.job import Found, Job, Log
from toolkit.progress import Listener, ignore
from toolkit.results import Result
from toolkit.settings import Settings
from toolkit.source import open_source
from toolkit.store import Destination, Mined


def mine(source: Any = None, *, db: Target = None, progress: Listener | None = None, **options: Any) -> Result:
    """Find the frequent itemsets of `source`, and store them with their views in `db`.

    `source` is a table name, a DuckDB relation, a pandas, Polars or Spark DataFrame, an Arrow table or a
    list of baskets. By default it is the table `baskets`, else the only table with the right columns.
    `db` is a connection, a path, or None for memory. The options are the flags of `toolkit mine`, with
    underscores: `tid`, `item`, `where`, `min_support`, `min_count`, `top`, `min_confidence` and so on.

    >>> mine([["bread", "milk"], ["bread"]], min_count=2).itemsets.select("label, count").fetchall()
    [('{bread}', 2)]
    """
    if (table := options.pop("table", None)) is not None:
        if source is not None:
            raise UsageError("Give a source or table=, not both.")
        source = table
    settings, log = Settings.parse(spark.implied(source, options)), Log(progress or ignore)
    started_at, began = datetime.now(UTC).replace(tzinfo=None), time.perf_counter()
    in_db = not settings.query and not settings.spark and isinstance(source, str | None)
    with opened(db, "write" if in_db else "create") as connection:
        database = Database(connection, trace=settings.show_sql)
        budget = memory.budget(settings.memory_limit, 0)
        with _resources(database, settings.threads, budget), database.transaction():
            destination = Destination(database, settings.schema)
            with _mined(database, source, settings, log) as mined:
                log.announce("storing the results")
                times = {"started_at": started_at, "seconds": time.perf_counter() - began}
                destination.publish(mined, settings, log.passes, times)
        return Result(connection, settings.schema, owned=connection is not db, script=database.script)


@contextmanager
def _mined(db: Database, data: Any, settings: Settings, log: Log) -> Iterator[Mined]:
    if settings.spark:
        yield spark.mined(db, data, settings, log)
        return
    with log.step("read the source") as entry:
        source = open_source(db, data, settings)
        baskets = encode(db, source, settings)
        entry.detail = f"{baskets.survey.rows:,} rows"
    budget = memory.budget(settings.memory_limit, baskets.survey.rows)
    with _resources(db, None, None if settings.memory_limit else budget):
        found = _search(Job(db, baskets, settings, log, budget))
        yield Mined(source.description, source.table, baskets.survey, baskets.vocabulary, found)


def _search(job: Job) -> Found:
    """Run the algorithm. If the user chose no threshold and the result is too large, take one that fits."""
    try:
        return algorithms.run(job.settings.algorithm, job)
    except TooManyItemsets as refusal:
        if not job.settings.by_default:
            raise
        settings = replace(job.settings, min_count=refusal.min_count)
    return algorithms.run(settings.algorithm, replace(job, settings=settings))


def _resources(db: Database, threads: int | None, budget: memory.Budget | None) -> Any:
    return borrowed(db.connection, threads=threads, memory_limit=budget and f"{budget.duckdb}B")
