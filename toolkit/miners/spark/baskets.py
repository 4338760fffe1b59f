"""Baskets that lie on the executors' disks in partitions. A chunk is one partition or several, held by one task."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from pyspark import StorageLevel
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from toolkit.baskets.encode import RowCounts
from toolkit.common.progress import Log
from toolkit.db.database import Database
from toolkit.kernels.runtime import Array, Workers
from toolkit.miners.in_memory.chunked import ChunkedBaskets, Step, T
from toolkit.miners.memory import BYTES_PER_LINE
from toolkit.miners.settings import Settings
from toolkit.miners.spark import item_counts, partitions, transport
from toolkit.miners.spark.cluster import Cluster, regrouped
from toolkit.miners.spark.source import SourceFrame

_BYTES_PER_ROW = 48  # while a partition is encoded, besides the row itself
_FEWEST_ROWS = 100_000  # that are worth a task
_MOST_ROWS = 200_000_000  # in a partition, so that 32 bits can number them


class SparkBaskets(ChunkedBaskets):
    @classmethod
    @contextmanager
    def spread(
        cls, db: Database, cluster: Cluster, source: SourceFrame, settings: Settings, log: Log
    ) -> Iterator["SparkBaskets"]:
        """Partition the source by tid, and count its items. The partitions stay until the block ends."""
        with log.step("read the source") as entry:
            size, memory = cluster.run(source.size), cluster.task_memory()
            entry.detail = f"{size.rows + size.keyless:,} rows"
        RowCounts(size.rows + size.keyless, size.keyless, 0).require_baskets()
        fitting = max(1, min(_MOST_ROWS, memory // (_BYTES_PER_ROW + size.bytes // size.rows)))
        count = _partition_count(size.rows, fitting, settings.chunks or min(cluster.slots, size.rows // _FEWEST_ROWS))
        # Rows without a key are dropped first: they would all go to one task.
        dealt = source.frame.where(~source.keyless).repartition(
            count, F.xxhash64(F.lit(settings.seed or 0), *source.keys)
        )
        hashed = dealt.withColumn("hash", F.xxhash64(*dealt.columns))
        frame = hashed.mapInArrow(partial(partitions.encode_rows, source.keys, fitting), transport.SCHEMA)
        frame = frame.persist(StorageLevel.DISK_ONLY)
        try:
            with log.step("partition by tid and count items", 1) as entry:
                tally = cluster.fold(frame, count, partitions.tally, partitions.both)
                if tally is None:
                    raise partitions.changed_source()
                items = item_counts.numbered(db, tally, size.keyless, settings)
                entry.candidates = items.vocabulary.ids - 1
                entry.detail = f"{count:,} partition{'s' * (count > 1)}, for tasks with {memory // 10**6:,} MB"
            yield cls(db, cluster, frame, count, memory, items)
        finally:
            frame.unpersist(blocking=True)

    def __init__(
        self,
        db: Database,
        cluster: Cluster,
        frame: DataFrame,
        count: int,
        memory: int,
        items: item_counts.NumberedItems,
    ) -> None:
        super().__init__(db, items.vocabulary, items.frequencies, items.sizes, Workers(1))
        self.row_counts, self.most_chunks, self.usual_chunks = items.row_counts, count, cluster.slots
        self._cluster, self._frame, self._task_memory, self._reader = cluster, frame, memory, items.reader

    def fewest_chunks(self, items: Array) -> int:
        lines = int(self.frequencies[items].sum()) + sum(self.sizes)
        room = min(self._task_memory // BYTES_PER_LINE, 2**30)
        return -(-self.most_chunks // max(1, room * self.most_chunks // lines))

    def fold(self, step: Step[T], merge: Callable[[T, T], T], items: Array, chunks: int | None = None) -> T:
        chunks = chunks or self.most_chunks
        frame = regrouped(self._frame, chunks) if chunks < self.most_chunks else self._frame
        return self._run(frame, chunks, step, items, partial(partitions.joined, merge), sum(self.sizes))

    def on_one_chunk(self, step: Step[T], items: Array) -> T:
        chunks, marks = self.fewest_chunks(items), self._reader.marks
        if chunks == 1:
            return self._run(self._frame.coalesce(1), 1, step, items, None, sum(self.sizes))
        fullest = max(marks, key=marks.__getitem__) % chunks
        baskets = sum(mark.baskets for number, mark in marks.items() if number % chunks == fullest)
        return self._run(
            regrouped(self._frame.where(F.col("key") % chunks == fullest), 1), 1, step, items, None, baskets
        )

    def _run(self, frame: DataFrame, tasks: int, step: Step[T], items: Array, merge: Any, baskets: int) -> T:
        """The tasks' values merged, once it is sure that so many baskets had their part in them."""
        share = self._cluster.fold(frame, tasks, partial(self._reader.run, step, items), merge)
        if share is None or share.baskets != baskets:
            raise partitions.changed_source()
        return share.value


def _partition_count(rows: int, fitting: int, wanted: int) -> int:
    """Enough for each to fit with a tenth to spare, and a multiple of the number wanted."""
    needed, wanted = rows * 11 // (10 * fitting) + 1, max(1, min(wanted, rows))
    return -(-needed // wanted) * wanted
