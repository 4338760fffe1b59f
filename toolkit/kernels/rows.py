"""Ragged rows of item ids in two flat arrays: the form of baskets and itemsets alike.

starts  0     2       5 5       the rows {4, 7}, {1, 4, 9} and {}
items   4 7 | 1 4 9 |
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from toolkit.kernels.runtime import Array, inner, ix, kernel


class Rows(NamedTuple):
    """Row r is `items[starts[r]:starts[r + 1]]`. No row repeats an item."""

    starts: Array  # int64
    items: Array  # int32

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def lengths(self) -> Array:
        return np.diff(self.starts)

    def firsts(self) -> Array:
        return self.items[self.starts[:-1]]

    def take(self, which: Array) -> "Rows":
        """The rows at these positions."""
        starts = offsets(self.lengths()[which])
        taken = Rows(starts, np.empty(starts[-1], np.int32))
        _copy_rows(self, which, taken)
        return taken

    def only(self, kept: Array) -> "Rows":
        """Every row, with just the items for which `kept[item]` holds."""
        mask = kept[self.items]
        return Rows(offsets(mask)[self.starts], self.items[mask])

    def keys(self, item_keys: Array) -> Array:
        """For each row, the XOR of its items' keys. A key is a row of two words."""
        keys = np.empty((self.size, 2), np.uint64)
        _xor_keys(self, item_keys, keys)
        return keys

    def frequencies(self, ids: int) -> Array:
        """The number of rows that hold each item id below `ids`."""
        counts = np.zeros(ids, np.int64)
        tally(self.items, counts)
        return counts


class CountedSets(NamedTuple):
    """Sets, each in ascending order, with their counts."""

    sets: Rows
    counts: Array  # int64
    maximal: Array | None = None  # flags, where only closed or maximal sets were mined

    def where(self, mask: Array) -> "CountedSets":
        return CountedSets(self.sets.take(np.flatnonzero(mask)), self.counts[mask])

    def frequent(self, min_counts: Array) -> "CountedSets":
        """Those that meet the thresholds, which are given by item id."""
        return self.where(self.counts >= min_counts[self.sets.firsts()])


def offsets(lengths: Array) -> Array:
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def concatenate(parts: Sequence[Rows]) -> Rows:
    return Rows(
        offsets(np.concatenate([part.lengths() for part in parts])),
        np.concatenate([part.items for part in parts]),
    )


@kernel
def tally(values: Array, counts: Array) -> None:
    for value in values:
        counts[ix(value)] += 1


@kernel
def _copy_rows(source: Rows, which: Array, taken: Rows) -> None:
    for row in range(len(which)):
        shift = source.starts[which[row]] - taken.starts[row]
        for at in range(taken.starts[row], taken.starts[row + 1]):
            taken.items[ix(at)] = source.items[ix(at + shift)]


@kernel
def _xor_keys(rows: Rows, item_keys: Array, keys: Array) -> None:
    for row in range(len(keys)):
        low = high = ix(0)
        for at in range(rows.starts[row], rows.starts[row + 1]):
            item = ix(rows.items[ix(at)])
            low, high = low ^ item_keys[item, 0], high ^ item_keys[item, 1]
        keys[row, 0], keys[row, 1] = low, high


@inner
def sort_into(values: Array, length: int, out: Array, at: int) -> None:
    """Write the distinct `values[:length]` to `out[at:]` in ascending order."""
    if length <= 48:  # counting the smaller values has no branch to mispredict
        for i in range(length):
            value, smaller = values[i], 0
            for j in range(length):
                smaller += values[j] < value
            out[ix(at + smaller)] = value
        return
    for i in range(length):
        out[at + i] = values[i]
    gap = length
    while gap > 1:  # Shell's sort
        gap = gap // 3 + 1
        for i in range(at + gap, at + length):
            value, j = out[i], i
            while j - gap >= at and out[ix(j - gap)] > value:
                out[ix(j)] = out[ix(j - gap)]
                j -= gap
            out[ix(j)] = value
