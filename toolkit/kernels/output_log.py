"""What FP-growth does with each finding: log it in short, or only count it to find a threshold.

An item is *perfect* for an itemset if every basket with the itemset holds it. Such items need no search:
a finding with p of them stands for 2^p itemsets of the same count. The log has one (depth, item, count)
entry for each finding, depth first, preceded by an entry of count 0 for each item that became perfect:

    (1, b, 0) (1, a, 5) (2, c, 3)     stands for a and ab, of count 5; and ac and abc, of count 3
"""

from typing import Any

import numpy as np

from toolkit.kernels.rows import CountedSets, Rows, offsets
from toolkit.kernels.runtime import FOUND, STOP, Array, Workers, fetch_add, inner, ix, kernel

# A search that reaches depth d has found 2^(d - 1) itemsets, so any allowed limit stops it before this.
DEPTH = 44

TOTALS = np.dtype(
    [
        (field, np.int64)
        for field in (
            "min_count",
            "max_size",
            "limit",
            "entries",  # in the log
            "sets",  # that the log stands for
            "lines",  # the sum of their sizes
            "reported",  # sets that the other threads know of
            "wanted",  # if not 0, nothing is logged, and min_count rises until fewer sets than this reach it
            "skip_singles",
        )
    ]
)


def new_totals(**fields: int) -> Array:
    totals = np.zeros(1, TOTALS)
    for field, value in fields.items():
        totals[field] = value
    return totals


@inner
def write(totals: Any, log: Array, depth: int, item: int, count: int) -> None:
    """Append an entry. When the log is full, the entry is only counted."""
    if not totals.wanted:
        at = 3 * totals.entries
        if at < len(log):
            log[ix(at)], log[ix(at + 1)], log[ix(at + 2)] = depth, item, count
        totals.entries += 1


@inner
def record(totals: Any, log: Array, status: Array, depth: int, item: int, count: int, perfect: int) -> None:
    """Take note of a finding. When finding a threshold, `log` holds the number of sets of each count."""
    sets = ways = 1
    lines = depth
    for extra in range(1, min(perfect, totals.max_size - depth) + 1):
        ways = int(min(ways * float(perfect - extra + 1) / extra + 0.5, 2.0**42))
        sets += ways
        lines += ways * (depth + extra)
        if sets > 1 << 41:
            break
    if totals.wanted:
        sets = min(sets - (totals.skip_singles & (depth == 1)), totals.wanted)
        if count >= totals.min_count:
            log[count] += sets
            totals.sets += sets
        while totals.sets >= totals.wanted:
            totals.sets -= log[totals.min_count]
            totals.min_count += 1
        return
    write(totals, log, depth, item, count)
    totals.sets += sets
    totals.lines += lines
    report(totals, status)


@inner
def report(totals: Any, status: Array) -> None:
    """Now and then add this thread's sets to the total, and stop the search if that passes the limit."""
    news = totals.sets - totals.reported
    if news > 4096:
        totals.reported = totals.sets
        if fetch_add(status, FOUND, news) + news > totals.limit:
            status[STOP] = 1


def expand(all_totals: Array, logs: list[Array], workers: Workers) -> CountedSets:
    """The itemsets that the threads' logs stand for."""
    rows, lines = offsets(all_totals["sets"]), offsets(all_totals["lines"])
    sets = Rows(np.empty(rows[-1] + 1, np.int64), np.empty(lines[-1], np.int32))
    sets.starts[rows] = lines
    counts = np.empty(rows[-1], np.int64)

    def spell_out(part: int) -> None:
        log = logs[part][: 3 * all_totals["entries"][part]]
        room = np.empty(all_totals["sets"][part], np.int64), np.empty(len(log), np.int32)
        _expand(log, all_totals["max_size"][part], rows[part], sets, counts, *room, np.zeros((2, DEPTH), np.int64))

    workers.each(spell_out, len(logs))
    return CountedSets(sets, counts)


@kernel
def _expand(
    log: Array,
    max_size: int,
    row: int,
    sets: Rows,
    counts: Array,
    growing: Array,
    perfect: Array,
    by_depth: Array,
) -> None:
    starts, items = sets
    start_of, perfect_up_to = by_depth[0], by_depth[1]
    known = -1  # perfect items of the finding that comes next
    for entry in range(0, len(log), 3):
        depth, item, count = log[ix(entry)], log[ix(entry + 1)], log[ix(entry + 2)]
        if known < 0:
            known = perfect_up_to[ix(depth - 1)]
        if not count:
            perfect[known] = item
            known += 1
            continue
        perfect_up_to[ix(depth)], start_of[ix(depth)] = known, starts[ix(row)]
        _append(starts, items, row, start_of[ix(depth - 1)], depth - 1, item)
        counts[ix(row)], growing[0] = count, row
        row += 1
        size = 1
        for extra in range(known if depth < max_size else 0):  # each doubles the sets that have room for it
            for at in range(size):
                begin, end = starts[ix(growing[at])], starts[ix(growing[at] + 1)]
                _append(starts, items, row, begin, end - begin, perfect[extra])
                counts[ix(row)], growing[ix(size)] = count, row
                size += end - begin + 1 < max_size
                row += 1
        known = -1


@inner
def _append(starts: Array, items: Array, row: int, begin: int, length: int, item: int) -> None:
    """Write as `row` the set at `begin` with `item` in its sorted place."""
    out = starts[ix(row)]
    for at in range(length):
        other = items[ix(begin + at)]
        items[ix(out + at)] = min(other, item)
        item = max(other, item)
    items[ix(out + length)] = item
    starts[ix(row + 1)] = out + length + 1
