"""Baskets dealt out to chunks that wait in a temporary file."""

import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from toolkit.baskets.encode import Lines
from toolkit.common.progress import Log
from toolkit.db.database import Database
from toolkit.db.quoting import Sql
from toolkit.kernels import grouping
from toolkit.kernels.rows import Rows, concatenate
from toolkit.kernels.runtime import Array, Workers
from toolkit.miners.in_memory.chunked import ChunkedBaskets, Step, T
from toolkit.miners.in_memory.local import line_batches
from toolkit.miners.in_memory.partners import find_pairs
from toolkit.miners.memory import Budget
from toolkit.miners.settings import Settings

_LINE = 8  # bytes: a basket number and an item id
_GROUPED_AT_ONCE = 2  # chunks; each takes under half of the memory that mining it will


class _Stretch(NamedTuple):
    """Bytes of the file."""

    start: int
    size: int


class DiskBaskets(ChunkedBaskets):
    """Made in one scan of the lines, in whatever order they come. The file has no name, so no crash can leave it."""

    def __init__(self, db: Database, lines: Lines, settings: Settings, log: Log, budget: Budget) -> None:
        self.budget, self._fewest = budget, budget.chunks(lines.counts.rows)
        count = self.most_chunks = self.usual_chunks = max(self._fewest, settings.chunks or 1)
        beside = Path(db.setting("temp_directory")).parent  # the system's own folder may be held in memory
        self._file = tempfile.TemporaryFile(dir=beside if beside.is_absolute() else None)  # noqa: SIM115
        self._seeking = threading.Lock()
        workers, ids = Workers(db.setting("threads"), log.advance), lines.vocabulary.ids
        with log.step("count items", 1) as entry:
            places = self._deal(db, lines, log)
            frequencies, baskets, at_once = np.zeros(ids, np.int64), 0, min(workers.threads, _GROUPED_AT_ONCE)
            self._chunks: list[list[_Stretch]] = []
            for first in range(0, count, at_once):
                group = partial(self._group, places[:, first:], lines.span // count + 1, ids)
                for stored, counts, size in workers.each(group, min(at_once, count - first)):
                    self._chunks.append(stored)
                    frequencies, baskets = frequencies + counts, baskets + size
            super().__init__(db, lines.vocabulary, frequencies, lines.segment_sizes or [baskets], workers)
            entry.candidates, entry.detail = ids - 1, f"in {count:,} chunks on disk"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._file.close()

    def _deal(self, db: Database, lines: Lines, log: Log) -> Array:
        """Write the lines, a batch while DuckDB reads the next. Returns where each chunk starts, for each batch."""
        places = []

        def write(batch: grouping.LineArrays) -> None:
            dealt, starts = grouping.deal(batch, self.most_chunks)
            places.append(self._put(dealt).start + starts * _LINE)

        with ThreadPoolExecutor(1) as writer:
            writing: Future[None] = writer.submit(lambda: None)
            for batch in line_batches(db, lines, 500_000, log):
                writing.result()
                writing = writer.submit(write, batch)
            writing.result()
        return np.array(places, np.int64).reshape(-1, self.most_chunks + 1)

    def _group(self, places: Array, numbers: int, ids: int, part: int) -> tuple[list[_Stretch], Array, int]:
        """Store one chunk as baskets. Returns where they are, their items' counts, and their number."""
        lines = self._get([_Stretch(start, end - start) for start, end in places[:, part : part + 2]], np.int32)
        chunk = grouping.group([(lines[::2], lines[1::2])], numbers, ids)
        return [self._put(array) for array in chunk], chunk.frequencies(ids), chunk.size

    def _put(self, array: Array) -> _Stretch:
        with self._seeking:
            return _Stretch(self._file.seek(0, 2), self._file.write(array.data))

    def _get(self, stretches: list[_Stretch], kind: type) -> Array:
        whole, filled = np.empty(sum(stretch.size for stretch in stretches), np.uint8), 0
        for start, size in stretches:
            with self._seeking:
                self._file.seek(start)
                filled += self._file.readinto(whole[filled : filled + size].data)
        return whole.view(kind)

    def _chunk(self, number: int, chunks: int) -> Rows:
        stored = self._chunks[number::chunks]
        parts = [Rows(self._get([starts], np.int64), self._get([items], np.int32)) for starts, items in stored]
        return concatenate(parts) if len(parts) > 1 else parts[0]

    def pairs(self, partners: int, min_confidence: float) -> Sql:
        """A chunk and its index take under half of what a chunk and its tree did, which leaves half for the tallies."""
        chunk = partial(self._chunk, chunks=self._fewest)
        return find_pairs(self, chunk, self.budget.arrays // 2, partners, min_confidence)

    def fewest_chunks(self, items: Array) -> int:
        return self._fewest

    def fold(self, step: Step[T], merge: Callable[[T, T], T], items: Array, chunks: int | None = None) -> T:
        chunks = chunks or self.most_chunks
        return reduce(merge, (step(self._chunk(number, chunks)) for number in range(chunks)))

    def on_one_chunk(self, step: Step[T], items: Array) -> T:
        return step(self._chunk(0, self._fewest))
