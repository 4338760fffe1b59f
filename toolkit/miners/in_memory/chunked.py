"""Baskets as arrays, in one chunk or several. A subclass says where the chunks are, and how to run a step on them."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from toolkit.baskets.encode import Vocabulary
from toolkit.common.errors import Overflow
from toolkit.db.database import Database
from toolkit.db.quoting import Sql
from toolkit.db.templates import render
from toolkit.kernels import profile
from toolkit.kernels.counting import SetCounter
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.fptree import distinct
from toolkit.kernels.limits import ItemLimits
from toolkit.kernels.rows import CountedSets, Rows
from toolkit.kernels.runtime import Array, Workers
from toolkit.miners import bands, thresholds
from toolkit.miners.contract import Histogram, Itemsets, Limits, SizeProfile
from toolkit.miners.in_memory import arrow

T = TypeVar("T")
Step = Callable[[Rows], T]  # on Spark it is pickled, so it holds plain data and no database

FEWEST_CANDIDATES = 1_000_000  # that a sample or chunk may yield, however low the limit on the result
_ROOMY_RESULT = 1_000_000  # the threshold named in a refusal gives at most this many itemsets


class ChunkedBaskets(ABC):
    most_chunks: int  # that the baskets can be cut into
    usual_chunks: int  # if the user names no number

    def __init__(
        self, db: Database, vocabulary: Vocabulary, frequencies: Array, sizes: list[int], workers: Workers
    ) -> None:
        self.db, self.vocabulary, self.frequencies, self.sizes, self.workers = (
            db,
            vocabulary,
            frequencies,
            sizes,
            workers,
        )
        query = render("miners/in_memory/item_facts", dictionary=vocabulary.dictionary)
        ids, segments, targets, *key_words = map(arrow.to_numpy, arrow.fetch(db, query))
        self.segment_of, self._targets = np.zeros(vocabulary.ids, np.int32), np.zeros(vocabulary.ids, np.bool_)
        self._keys = np.zeros((vocabulary.ids, 2), np.uint64)
        self.segment_of[ids], self._targets[ids], self._keys[ids] = segments, targets, np.column_stack(key_words)

    @abstractmethod
    def fewest_chunks(self, items: Array) -> int:
        """As few as memory allows, if only the flagged items are needed."""

    @abstractmethod
    def fold(self, step: Step[T], merge: Callable[[T, T], T], items: Array, chunks: int | None = None) -> T:
        """Run a step on every chunk, and merge the values. By default the chunks are as they lie."""

    @abstractmethod
    def on_one_chunk(self, step: Step[T], items: Array) -> T:
        """Run a step on as many baskets as fit in memory."""

    @cached_property
    def item_counts(self) -> Sql:
        ids = np.arange(len(self.frequencies))
        return arrow.table(self.db, "item_counts", id=arrow.to_arrow(ids), count=arrow.to_arrow(self.frequencies))

    def item_limits(self, limits: Limits) -> ItemLimits:
        min_counts = np.array(limits.min_counts, np.int64)[self.segment_of]
        return ItemLimits(
            min_counts, limits.max_size, limits.max_itemsets, self._targets if self.vocabulary.targeted else None
        )

    def frequent_items(self, limits: ItemLimits) -> Array:
        return self.frequencies >= limits.min_counts

    def table(self, sets: CountedSets) -> Sql:
        segments = self.segment_of[sets.sets.firsts()] if len(self.sizes) > 1 else None
        return arrow.sets_table(self.db, sets, self.workers.one(sets.sets.keys, self._keys), segments)

    def itemsets(self, sets: CountedSets) -> Itemsets:
        return Itemsets(self.table(sets), sets.sets.size, condensed=sets.maximal is not None)

    def count(self, sets: Sql) -> Sql:
        return self.table(self.counted(arrow.fetch_sets(self.db, sets)))

    def counted(self, sets: Rows) -> CountedSets:
        if not sets.size:
            return CountedSets(sets, np.empty(0, np.int64))
        counter, used = SetCounter(sets, self.frequencies, self.workers), sets.frequencies(len(self.frequencies)) > 0
        return CountedSets(sets, self.fold(counter.counts_in, np.add, used))

    @cached_property
    def band_counts(self) -> profile.BandCounts:
        step = partial(profile.count_by_band, bands.LARGEST, self.segment_of, len(self.sizes), self.workers)
        return self.fold(step, operator.add, self.frequencies > 0)

    @cached_property
    def band_weights(self) -> Array:
        """By segment and band, as `sql/miners/in_sql/bands.sql` explains."""
        counts, totals = self.band_counts
        sums = np.zeros((2, *totals.shape[:2]))
        profile.sum_powers(counts, self.segment_of, sums)
        return totals[:, :, 1] / np.maximum(sums[0] ** 2 - sums[1], 1)

    def size_profile(self, min_counts: list[int]) -> SizeProfile:
        counts, totals = self.band_counts
        sizes = np.tile(bands.LARGEST[: counts.shape[1]], (len(totals), 1))
        by_segment = {"band_sizes": sizes, "band_baskets": totals[:, :, 0], "band_weights": self.band_weights}
        lists = {column: arrow.matrix_lists(matrix) for column, matrix in by_segment.items()}
        ids = np.flatnonzero(self.frequencies >= np.array(min_counts)[self.segment_of])
        return SizeProfile(
            arrow.table(self.db, "bands", segment_id=arrow.to_arrow(np.arange(len(totals))), **lists),
            arrow.table(self.db, "profiles", id=arrow.to_arrow(ids), band_counts=arrow.matrix_lists(counts[ids])),
        )

    def pairs(self, partners: int, min_confidence: float) -> Sql:
        raise NotImplementedError  # on Spark, which refuses --partners

    def leading_counts(self, limits: Limits, k: int) -> list[Histogram]:
        wanted, segments = self.item_limits(limits), len(self.sizes)
        items = self.frequent_items(wanted)
        if self.fewest_chunks(items) == 1:
            return self.on_one_chunk(
                partial(_leading_counts, wanted, k, self.segment_of, segments, self.workers), items
            )
        leaders = self.on_one_chunk(
            partial(_leading_sets, wanted, 2 * k, self.segment_of, segments, self.workers), items
        )
        return thresholds.histograms(self.db, self.table(self.counted(leaders)), segments)

    def fitting_count(self, limits: Limits) -> int:
        """Chunks are random, so what fits one with room to spare fits them all."""
        lowest = min(limits.min_counts)
        wanted = self.item_limits(limits._replace(min_counts=[lowest] * len(self.sizes)))
        items, most = self.frequent_items(wanted), min(limits.max_itemsets, _ROOMY_RESULT)
        if self.fewest_chunks(items) > 1:
            wanted, most = wanted._replace(min_counts=np.full_like(wanted.min_counts, 2)), most // 4
        return max(
            lowest + 1, self.on_one_chunk(partial(_fitting_count, wanted, most, sum(self.sizes), self.workers), items)
        )


def unique(sets: Rows, ids: int) -> Rows:
    """Each non-empty set once. Item ids are below `ids`."""
    return sets.take(distinct(sets, np.arange(ids, dtype=np.int32))[0])


def _leading_counts(
    limits: ItemLimits, k: int, segment_of: Array, segments: int, workers: Workers, chunk: Rows
) -> list[Histogram]:
    return TreeMiner(chunk, limits, workers).leading_counts(limits, k, segment_of, segments, smallest=2)


def _leading_sets(limits: ItemLimits, k: int, segment_of: Array, segments: int, workers: Workers, chunk: Rows) -> Rows:
    """A chunk's k most frequent sets, with their ties; only the small ones, if those are too many."""
    miner = TreeMiner(chunk, limits, workers)
    kth = [
        thresholds.kth_count(counts, k) for counts in miner.leading_counts(limits, k, segment_of, segments, smallest=2)
    ]
    min_counts = np.maximum(limits.min_counts, np.array(kth)[segment_of])
    for size in (limits.max_size, *range(min(limits.max_size - 1, 4), 1, -1)):
        with suppress(Overflow):
            return miner.mine(
                ItemLimits(min_counts, size, max(limits.max_itemsets // 10, FEWEST_CANDIDATES), limits.targets)
            ).sets
    return chunk.take(np.empty(0, np.int64))


def _fitting_count(limits: ItemLimits, most: int, all_baskets: int, workers: Workers, chunk: Rows) -> int:
    """The count at which a chunk has at most `most` itemsets, scaled up to all the baskets."""
    together = np.zeros(len(limits.min_counts), np.int32)
    [counts] = TreeMiner(chunk, limits, workers).leading_counts(limits, most + 1, together, 1, smallest=1)
    return math.ceil((thresholds.kth_count(counts, most + 1) + 1) * all_baskets / chunk.size)
