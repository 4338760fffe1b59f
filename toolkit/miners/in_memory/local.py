"""Baskets as arrays, whole in memory."""

from collections.abc import Callable, Iterator
from functools import reduce

import numpy as np

from toolkit.baskets.encode import Lines
from toolkit.common.progress import Log
from toolkit.db.database import Database, column_of
from toolkit.db.quoting import Sql
from toolkit.kernels import grouping
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.runtime import Array, Workers
from toolkit.miners.contract import Histogram, Limits
from toolkit.miners.in_memory import arrow
from toolkit.miners.in_memory.chunked import ChunkedBaskets, Step, T
from toolkit.miners.in_memory.partners import find_pairs
from toolkit.miners.memory import Budget
from toolkit.miners.settings import Settings


def line_batches(db: Database, lines: Lines, size: int, log: Log) -> Iterator[grouping.LineArrays]:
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
            for numbers, ids in line_batches(db, lines, 131_072, log):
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
