"""Baskets as arrays on this machine: whole in memory, or dealt out to chunks that wait in a temporary file."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import Self

import numpy as np

from toolkit.baskets.encode import Lines
from toolkit.common.progress import Log
from toolkit.db.database import Database, column_of
from toolkit.db.quoting import Sql
from toolkit.kernels import grouping
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.rows import Rows, concatenate
from toolkit.kernels.runtime import Array, Workers
from toolkit.miners.contract import Histogram, Limits
from toolkit.miners.in_memory import arrow
from toolkit.miners.in_memory.chunked import ChunkedBaskets, Step, T
from toolkit.miners.in_memory.partners import find_pairs
from toolkit.miners.memory import Budget
from toolkit.miners.settings import Settings


def _batches(db: Database, lines: Lines, size: int, log: Log) -> Iterator[grouping.LineArrays]:
    done = 0
    for batch in arrow.lines(db.relation(column_of(lines.table, Sql("basket, id"))).to_arrow_reader(size)):
        yield batch
        done += len(batch[0])
        log.advance(done / max(lines.counts.rows, 1))


class MemoryBaskets(ChunkedBaskets):
    most_chunks, usual_chunks = 100_000, 4

    def __init__(self, db: Database, lines: Lines, settings: Settings, log: Log, budget: Budget) -> None:
        self.budget, self._log, self._seed = budget, log, settings.seed or 0
        self._tree: TreeMiner | None = None
        workers = Workers(db.setting("threads"), log.advance)
        with log.step("count items", 1) as entry:
            # Lines are copied as they arrive. Arrow's own batches, once freed, would stay with the allocator.
            both, size = np.empty((2, lines.counts.rows), np.int32), 0
            for numbers, ids in _batches(db, lines, 131_072, log):
                both[0, size : size + len(ids)], both[1, size : size + len(ids)] = numbers, ids
                size += len(ids)
            self.rows = workers.one(
                grouping.group, [(both[0, :size], both[1, :size])], lines.span, lines.vocabulary.ids
            )
            frequencies = self.rows.frequencies(lines.vocabulary.ids)
            super().__init__(db, lines.vocabulary, frequencies, lines.segment_sizes or [self.rows.size], workers)
            entry.candidates = lines.vocabulary.ids - 1

    def tree(self, limits: Limits) -> TreeMiner:
        """The FP-tree of all the baskets. Thresholds only ever rise, so the first one serves from then on."""
        if self._tree is None:
            with self._log.step("build the FP-tree") as entry:
                self._tree = TreeMiner(self.rows, self.item_limits(limits), self.workers)
                tree = self._tree.tree
                entry.frequent, entry.counters = len(tree.ids), len(tree.links)
                entry.bytes = sum(part.nbytes for part in (*tree.cells, tree.links))
                entry.detail = f"{entry.counters:,} nodes for {tree.counts.sum():,} frequent items in baskets"
        return self._tree

    def leading_counts(self, limits: Limits, k: int) -> list[Histogram]:
        return self.tree(limits).leading_counts(
            self.item_limits(limits), k, self.segment_of, len(self.sizes), smallest=2
        )

    def pairs(self, partners: int, min_confidence: float) -> Sql:
        return find_pairs(self, lambda _: self.rows, self.budget.arrays, partners, min_confidence)

    def fewest_chunks(self, items: Array) -> int:
        return 1

    def fold(self, step: Step[T], merge: Callable[[T, T], T], items: Array, chunks: int | None = None) -> T:
        if not chunks:
            return step(self.rows)
        shuffled = np.random.default_rng(self._seed).permutation(self.rows.size)
        return reduce(merge, (step(self.rows.take(np.sort(part))) for part in np.array_split(shuffled, chunks)))

    def on_one_chunk(self, step: Step[T], items: Array) -> T:
        return step(self.rows)


class DiskBaskets(ChunkedBaskets):
    """Made in one scan of the lines, in whatever order they come. The file has no name, so no crash can leave it."""

    def __init__(self, db: Database, lines: Lines, settings: Settings, log: Log, budget: Budget) -> None:
        self.budget, self._fewest = budget, budget.chunks(lines.counts.rows)
        count = self.most_chunks = self.usual_chunks = max(self._fewest, settings.chunks or 1)
        beside = Path(db.setting("temp_directory")).parent  # the system's own folder may be held in memory
        self._file = tempfile.TemporaryFile(dir=beside if beside.is_absolute() else None)  # noqa: SIM115
        workers, ids = Workers(db.setting("threads"), log.advance), lines.vocabulary.ids
        with log.step("count items", 1) as entry:
            pieces: list[list[int]] = [[] for _ in range(count)]
            for batch in _batches(db, lines, 500_000, log):
                for places, piece in zip(pieces, workers.one(grouping.deal, batch, count), strict=True):
                    places.append(self._put(piece))
            self._places, frequencies, baskets = [], np.zeros(ids, np.int64), 0
            for places in pieces:
                chunk = workers.one(grouping.group, list(map(self._get, places)), lines.span // count + 1, ids)
                self._places.append(self._put(chunk))
                frequencies, baskets = frequencies + chunk.frequencies(ids), baskets + chunk.size
                del chunk
            super().__init__(db, lines.vocabulary, frequencies, lines.segment_sizes or [baskets], workers)
            entry.candidates, entry.detail = ids - 1, f"in {count:,} chunks on disk"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._file.close()

    def _put(self, arrays: Sequence[Array]) -> int:
        place = self._file.seek(0, 2)
        for array in arrays:
            np.save(self._file, array)
        return place

    def _get(self, place: int) -> tuple[Array, Array]:
        self._file.seek(place)
        return np.load(self._file), np.load(self._file)

    def _chunk(self, number: int, chunks: int) -> Rows:
        parts = [Rows(*self._get(place)) for place in self._places[number::chunks]]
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
