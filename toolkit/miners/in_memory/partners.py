"""Finds partners in baskets that are in memory or on disk.

On disk, the items are taken in groups whose tallies fit in memory, and each group reads every chunk.
"""

from collections.abc import Callable, Iterator

import numpy as np

from toolkit.db.quoting import Sql, nested
from toolkit.db.templates import render
from toolkit.kernels import partners
from toolkit.kernels.rows import Rows, offsets
from toolkit.kernels.runtime import Array
from toolkit.miners import bands
from toolkit.miners.in_memory import arrow
from toolkit.miners.in_memory.chunked import ChunkedBaskets

_BYTES_PER_ENTRY = 8


def find_pairs(
    baskets: ChunkedBaskets, chunk: Callable[[int], Rows], memory: int, wanted: int, min_confidence: float
) -> Sql:
    """What `Baskets.pairs` gives. `chunk` reads one of the fewest chunks, and `memory` is the bytes for tallies."""
    ids, workers = baskets.vocabulary.ids, baskets.workers
    repeated = baskets.frequencies > 1
    chunks = baskets.fewest_chunks(repeated)
    counts, totals = baskets.band_counts
    largest = bands.largest_ordinary(totals[:, :, 0].sum(axis=0).tolist())
    has_giants = bands.LARGEST[counts.shape[1] - 1] > largest
    giants = _giant_bits(map(chunk, range(chunks if has_giants else 0)), ids, largest)
    model = _model(baskets, giants, largest, wanted, min_confidence)
    # An item meets no more others than its baskets hold, nor than there are.
    room = np.zeros(ids, np.int64)
    if chunks > 1:
        room = np.minimum(counts @ np.array(bands.LARGEST[: counts.shape[1]]), ids) * repeated
    group_of = room.cumsum() // max(memory // _BYTES_PER_ENTRY, ids)
    found: list[partners.Pairs] = []
    for group in np.unique(group_of):
        members = repeated & (group_of == group)
        starts = offsets(room * members)
        carried = partners.Carried(starts, np.zeros(ids, np.int64), np.empty((starts[-1], 2), np.int32))
        for number in range(chunks):
            rows = chunk(number)
            index = partners.build_index(rows, members, largest, workers)
            parts = partners.search(rows, index, np.flatnonzero(members), model, carried, number == chunks - 1, workers)
            found += (part for part in parts if len(part.ids))
            del rows, index
    return nested(render("miners/in_memory/pairs", pairs=arrow.batches(baskets.db, "pairs", found or [_NO_PAIRS])))


_NO_PAIRS = partners.Pairs(*np.empty((4, 0), np.int32), *np.empty((2, 0)))


def _giant_bits(chunks: Iterator[Rows], ids: int, largest: int) -> Array:
    """For each item id, a bit for each basket of over `largest` items, set if the basket holds it."""
    giants = [rows.take(np.array([row])).items for rows in chunks for row in np.flatnonzero(rows.lengths() > largest)]
    bits = np.zeros((ids, -(-len(giants) // 64)), np.uint64)
    for number, items in enumerate(giants):
        bits[items, number // 64] |= np.uint64(1 << number % 64)
    return bits


def _model(baskets: ChunkedBaskets, giants: Array, largest: int, wanted: int, min_confidence: float) -> partners.Model:
    (counts, totals), segment_of = baskets.band_counts, baskets.segment_of
    plain = 1 / np.maximum(totals[:, :, 0], 1)
    plain[:, 0] = 0  # baskets of one item hold no pair
    high, low = np.maximum(plain, baskets.band_weights), np.minimum(plain, baskets.band_weights)
    needed = np.zeros(len(baskets.sizes))
    for segment, evidence in baskets.db.rows(render("miners/pair_levels", dictionary=baskets.vocabulary.dictionary)):
        needed[segment] = evidence
    ordinary = range(min(counts.shape[1], bands.LARGEST.index(largest) + 1))
    norms = np.sqrt(sum(low[segment_of, band] * counts[:, band] * counts[:, band] for band in ordinary))
    by_norm = np.lexsort((-norms, segment_of))
    starts = offsets(np.bincount(segment_of, minlength=len(needed)))
    band_counts = counts.astype(np.int32, copy=False)
    return partners.Model(
        baskets.frequencies,
        band_counts,
        segment_of,
        high,
        low,
        needed,
        norms,
        by_norm,
        starts,
        giants,
        wanted,
        min_confidence,
    )
