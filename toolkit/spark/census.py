"""Spreads the baskets over the executors as pieces, and numbers their items on the driver."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, NoReturn

import numpy as np
import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from toolkit.algorithms import transfer
from toolkit.algorithms.arrays import Plan
from toolkit.baskets import Baskets, Survey, encode, no_baskets
from toolkit.database import Database
from toolkit.job import Job, Log, Pass
from toolkit.kernels.runtime import Array, Crew
from toolkit.settings import Settings
from toolkit.source import open_source
from toolkit.spark import parcels, pieces
from toolkit.spark.cluster import Cluster
from toolkit.spark.source import Lines, Size
from toolkit.templates import render

_BYTES_PER_ROW = 48  # while a piece is cut, besides the row itself
_FEWEST_ROWS = 100_000  # that are worth a task
_MOST_ROWS = 200_000_000  # in a piece, so that 32 bits can number them


class Spread(NamedTuple):
    """A job whose baskets are on the executors."""

    job: Job
    cluster: Cluster
    parcels: DataFrame  # a piece in each partition
    pieces: int
    reader: pieces.Reader
    memory: int  # of a task
    counting: Pass  # the entry in which the items were counted


@contextmanager
def taken(db: Database, cluster: Cluster, lines: Lines, settings: Settings, log: Log) -> Iterator[Spread]:
    """The pieces stay on the executors' disks until the block ends."""
    with log.step("read the source") as entry:
        size, memory = cluster.run(lines.size), cluster.task_memory()
        entry.detail = f"{size.rows + size.keyless:,} rows"
    fitting = max(1, min(_MOST_ROWS, memory // (_BYTES_PER_ROW + size.bytes // max(size.rows, 1))))
    count = _piece_count(size.rows, fitting, settings.chunks or min(cluster.slots, size.rows // _FEWEST_ROWS))
    frame = _cut(lines, count, fitting, settings.seed or 0).persist(StorageLevel.DISK_ONLY)
    try:
        with log.step("partition by tid and count items", 1) as entry:
            entries, marks = cluster.fold(frame, count, pieces.census, pieces.both) or _no_baskets(size)
            baskets, ids, frequencies = _numbered(db, entries, size, settings)
            job = Job(db, baskets, settings, log)
            plan = Plan(job, frequencies, sum(mark.baskets for mark in marks.values()), Crew(1, _unheard))
            entry.detail = f"{count:,} partition{'s' * (count > 1)}, for tasks with {memory // 10**6:,} MB"
        reader = pieces.Reader(entries.drop_columns(pieces.SUMS), ids, marks, plan)
        yield Spread(job, cluster, frame, count, reader, memory, entry)
    finally:
        frame.unpersist(blocking=True)


def _unheard(share: float) -> None:
    """An executor has nobody to report progress to."""


def _piece_count(rows: int, fitting: int, wanted: int) -> int:
    """Enough for each to fit with a tenth to spare, and a multiple of the number wanted."""
    needed, wanted = rows * 11 // (10 * fitting) + 1, max(1, min(wanted, rows))
    return -(-needed // wanted) * wanted


def _cut(lines: Lines, count: int, most_rows: int, seed: int) -> DataFrame:
    # Rows without a key are dropped first: they would all go to one task.
    dealt = lines.frame.where(~lines.keyless).repartition(count, F.xxhash64(F.lit(seed), *lines.keys))
    hashed = dealt.withColumn("hash", F.xxhash64(*dealt.columns))
    return hashed.mapInArrow(partial(pieces.cut, lines.keys, most_rows), parcels.SCHEMA)


def _no_baskets(size: Size) -> NoReturn:
    raise no_baskets(Survey(size.keyless, size.keyless, 0))


def _numbered(db: Database, entries: Any, size: Size, settings: Settings) -> tuple[Baskets, Array, Array]:
    """The vocabulary and totals; each entry's item id; each id's count.

    Every entry goes through the local encoder as a basket of one line, and so gets the id of a local run.
    """
    stand_ins = entries.append_column("tid", transfer.to_arrow(np.arange(len(entries))))
    named = replace(settings, tid=("tid",), item="item", by=settings.by and "segment", where=None)
    encoded = encode(db, open_source(db, stand_ins, named), named)
    query = render("spark/entries", lines=encoded.lines, numbers=encoded.numbers, segmented=bool(settings.by))
    ids, segments = map(transfer.to_numpy, transfer.fetch(db, query))

    def totals(column: str, groups: Array, length: int) -> Array:
        sums = np.zeros(length, np.int64)
        np.add.at(sums, groups, entries[column].to_numpy())
        return sums

    vocabulary = encoded.vocabulary
    lines, frequencies = totals("lines", ids, vocabulary.ids), totals("count", ids, vocabulary.ids)
    frequencies[0] = 0
    weights = transfer.table(db, "weights", id=pa.array(np.arange(len(lines))), lines=pa.array(lines))
    dictionary = render("spark/dictionary", dictionary=vocabulary.dictionary, weights=weights)
    null_items = entries["lines"].filter(entries["item"].is_null()).to_numpy().sum()
    baskets = replace(
        encoded,
        vocabulary=replace(vocabulary, dictionary=db.scratch("dictionary", dictionary)),
        survey=Survey(int(lines.sum()) + size.keyless, size.keyless, int(null_items)),
        segment_sizes=totals("baskets", segments, vocabulary.segment_count).tolist(),
    )
    return baskets, ids, frequencies
