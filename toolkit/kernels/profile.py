"""Counts each item in each band of basket sizes.

counts     band 0  band 1  band 2
item 1        3       0       9        a row for each item id
item 2        0       5       4

totals     [segment, band] = (baskets, the sum of size * (size - 1))
"""

from typing import NamedTuple

import numpy as np

from toolkit.kernels.rows import Rows
from toolkit.kernels.runtime import Array, Workers, ix, kernel


class BandCounts(NamedTuple):
    counts: Array
    totals: Array

    def __add__(self, other: "BandCounts") -> "BandCounts":  # type: ignore[override]
        narrow, wide = sorted((self, other), key=lambda one: one.counts.shape[1])
        counts, totals = wide.counts.astype(np.int64), wide.totals.copy()
        counts[:, : narrow.counts.shape[1]] += narrow.counts
        totals[:, : narrow.counts.shape[1]] += narrow.totals
        return BandCounts(counts, totals)


def count_by_band(largest: list[int], segment_of: Array, segments: int, workers: Workers, baskets: Rows) -> BandCounts:
    """Count the baskets in as many bands as their sizes need. `largest` has the greatest size of each band."""
    band_of = np.searchsorted(largest, np.arange(baskets.lengths().max(initial=1) + 1))
    ids, bands = len(segment_of), band_of[-1] + 1
    found = BandCounts(np.zeros((ids, bands), np.int32), np.zeros((segments, bands, 2), np.int64))
    workers.one(_count, baskets, band_of, segment_of, *found)
    return found


@kernel
def _count(baskets: Rows, band_of: Array, segment_of: Array, counts: Array, totals: Array) -> None:
    starts, items = baskets
    for row in range(len(starts) - 1):
        size = starts[row + 1] - starts[row]
        if size:
            band, segment = band_of[ix(size)], segment_of[ix(items[ix(starts[row])])]
            totals[segment, band, 0] += 1
            totals[segment, band, 1] += size * (size - 1)
            for at in range(starts[row], starts[row + 1]):
                counts[ix(items[ix(at)]), ix(band)] += 1


@kernel
def sum_powers(counts: Array, segment_of: Array, sums: Array) -> None:
    """Add up the items' counts, in `sums[0]`, and their squares, in `sums[1]`, by segment and band."""
    for item in range(len(counts)):
        segment = segment_of[item]
        for band in range(counts.shape[1]):
            count = np.float64(counts[item, band])
            sums[0, segment, band] += count
            sums[1, segment, band] += count * count
