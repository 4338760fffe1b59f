"""Gathers (basket, item) lines, in any order, into baskets; and deals them out to chunks.

It is a counting sort: each basket's lines are counted, and then scattered to its stretch of one array.

    baskets  2 0 2 0 2      becomes     starts  0     2     4
    items    5 7 1 3 5                  items   7 3 | 5 1 |       with the second 5 dropped
"""

import numpy as np

from toolkit.kernels.rows import Rows, offsets, tally
from toolkit.kernels.runtime import Array, ix, kernel

LineArrays = tuple[Array, Array]  # basket numbers and item ids, both int32. Item 0 is "no item".


def group(batches: list[LineArrays], numbers: int, ids: int) -> Rows:
    """One row for each basket number that occurs, in order, with repeats removed. Empties `batches`."""
    lengths = np.zeros(numbers, np.int64)
    for baskets, _ in batches:
        tally(baskets, lengths)
    ends = offsets(lengths)
    items = np.empty(ends[-1], np.int32)
    while batches:
        _scatter(*batches.pop(), ends, items)
    size = _drop_repeats(ends[:-1], items, np.full(ids, -1, np.int32), lengths)
    starts = np.concatenate([[0], lengths[:size]])
    return Rows(starts, items[: starts[-1]])


def deal(lines: LineArrays, chunks: int) -> tuple[Array, Array]:
    """Share lines among chunks. A basket goes whole to one, where its number is `basket // chunks`.

    Returns the lines as rows of (basket, item), chunk after chunk, and where each chunk starts.
    """
    dealt, starts = np.empty((len(lines[0]), 2), np.int32), np.zeros(chunks + 2, np.int64)
    _deal(*lines, np.empty(len(dealt), np.int32), starts, dealt)
    return dealt, starts[:-1]


@kernel
def _scatter(keys: Array, values: Array, cursors: Array, out: Array) -> None:
    for line in range(len(keys)):
        key = ix(keys[line])
        out[ix(cursors[key])] = values[line]
        cursors[key] += 1


@kernel
def _drop_repeats(ends: Array, items: Array, last_seen_in: Array, new_ends: Array) -> int:
    size = kept = begin = 0
    for end in ends:
        if end > begin:
            last_seen_in[0] = size
            for at in range(begin, end):
                item = items[ix(at)]
                items[ix(kept)] = item
                kept += last_seen_in[ix(item)] != size
                last_seen_in[ix(item)] = size
            new_ends[size] = kept
            size += 1
        begin = end
    return size


@kernel
def _deal(baskets: Array, items: Array, chunk_of: Array, starts: Array, dealt: Array) -> None:
    """Each run of `chunks` numbers is rotated by a hash, so that no pattern in the numbers skews the chunks."""
    chunks = np.uint32(len(starts) - 2)
    for line in range(len(baskets)):
        basket = np.uint32(baskets[line])
        turn = (ix(np.uint32(basket // chunks)) * ix(0x9E3779B97F4A7C15)) >> ix(40)
        chunk_of[line] = np.uint32(basket + turn) % chunks
        starts[ix(chunk_of[line] + 2)] += 1
    for chunk in range(chunks):
        starts[chunk + 2] += starts[chunk + 1]
    for line in range(len(baskets)):
        cursor = ix(chunk_of[line] + 1)
        at = ix(starts[cursor])
        dealt[at, 0], dealt[at, 1] = np.uint32(baskets[line]) // chunks, items[line]
        starts[cursor] += 1
