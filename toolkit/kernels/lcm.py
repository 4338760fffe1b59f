"""Closed and maximal itemsets, mined directly by prefix-preserving closure (the method of LCM).

The items of a problem are *open* (ranks below `open`) or *passed*. Choosing open item j leaves the ranks
below j open and passes the rest. Open items that are then perfect join the itemset at once. If a passed
item is perfect, every set below here is found under that item instead, so the branch is dropped. A set
is maximal if no item at all, open or passed, is still frequent with it.

    ranks   0 1 2 | 3 | 4 5         having chosen 3
            open        passed
"""

from typing import Any, NamedTuple

import numpy as np

from toolkit.common.errors import Overflow
from toolkit.kernels import bits, output_log
from toolkit.kernels.bits import Vectors, intersect
from toolkit.kernels.fptree import (
    Paths,
    by_falling_tally,
    clear_tally,
    distinct,
    empty_paths,
    narrow,
    note_item,
    ranks_of,
)
from toolkit.kernels.limits import ItemLimits
from toolkit.kernels.rows import CountedSets, Rows, concatenate, sort_into
from toolkit.kernels.runtime import NEXT_ROOT, STOP, Array, Workers, fetch_add, inner, ix, kernel

_MOST_VECTORS = 1024


class _Projection(NamedTuple):
    """Weighted rows of ranks. Those that hold rank r are `links[heads[r]:heads[r + 1]]`."""

    rows: Rows
    weights: Array
    heads: Array
    links: Array
    ids: Array
    counts: Array
    open: int


class _OpenItems(NamedTuple):
    """The items still frequent with the current itemset. At depth d the open ones end at `opens[d]`."""

    ids: Array
    counts: Array
    ranks: Array
    keys: Array
    itemset: Array
    sizes: Array  # by depth: the size of the itemset
    opens: Array
    ends: Array
    places: Array


class _ClosedSets(NamedTuple):
    starts: Array
    items: Array
    counts: Array
    maximal: Array
    only_maximal: bool


def mine(
    baskets: Rows, limits: ItemLimits, only_maximal: bool, workers: Workers, capacity: int = 1 << 23
) -> CountedSets:
    """The closed, or just the maximal, itemsets of any size. A thread starts with room for `capacity`."""
    frequencies = baskets.frequencies(len(limits.min_counts))
    order = limits.order(frequencies)
    whole = workers.one(_whole_problem, baskets, order, frequencies)
    roots, min_counts = limits.roots(order)[::-1].copy(), limits.min_counts[order]

    def search(status: Array) -> tuple[Array, _ClosedSets]:
        totals = output_log.new_totals(limit=limits.max_itemsets)
        ids, counts, ranks, itemset = (np.empty(len(order) + _MOST_VECTORS**2, np.int32) for _ in range(4))
        by_depth = (np.zeros(len(order) + 3, np.int64) for _ in range(4))
        stack = _OpenItems(ids, counts, ranks, np.empty(2 * len(order), np.int64), itemset, *by_depth)
        paths = empty_paths(whole.rows.size, len(whole.rows.items), len(order))
        sets = Rows(np.zeros(capacity + 1, np.int64), np.empty(16 * capacity, np.int32))
        out = _ClosedSets(*sets, np.empty(capacity, np.int64), np.empty(capacity, np.bool_), only_maximal)
        _search(whole, roots, min_counts, totals, out, status, paths, bits.empty_vectors(), stack)
        return totals, out

    results = workers.search(search, len(roots))
    all_totals = np.concatenate([totals for totals, _ in results])
    if all_totals["sets"].sum() > limits.max_itemsets:
        raise Overflow
    if all_totals["sets"].max() > capacity or all_totals["lines"].max() > 16 * capacity:
        return mine(
            baskets, limits, only_maximal, workers, int(all_totals["sets"].sum() + all_totals["lines"].sum() // 16)
        )
    parts = [(out, totals["sets"][0], totals["lines"][0]) for totals, out in results]
    return CountedSets(
        concatenate([Rows(out.starts[: sets + 1], out.items[:lines]) for out, sets, lines in parts]),
        np.concatenate([out.counts[:sets] for out, sets, _ in parts]),
        np.concatenate([out.maximal[:sets] for out, sets, _ in parts]),
    )


def _whole_problem(baskets: Rows, order: Array, frequencies: Array) -> _Projection:
    rank_of = ranks_of(order, len(frequencies))
    examples, repeats = distinct(baskets, rank_of)
    starts, items = baskets.take(examples).only(rank_of >= 0)
    ids, counts = order.astype(np.int32), frequencies[order].astype(np.int32)
    return _indexed(Rows(starts, rank_of[items]), repeats.astype(np.int32), ids, counts, len(order))


@kernel
def _indexed(rows: Rows, weights: Array, ids: Array, counts: Array, open_: int) -> _Projection:
    heads, links = np.zeros(len(ids) + 2, np.int64), np.empty(len(rows.items), np.int32)
    for rank in rows.items:
        heads[ix(rank + 2)] += 1
    for rank in range(len(ids)):
        heads[rank + 2] += heads[rank + 1]
    for row in range(len(weights)):
        for at in range(rows.starts[row], rows.starts[row + 1]):
            cursor = ix(rows.items[ix(at)] + 1)
            links[ix(heads[cursor])] = row
            heads[cursor] += 1
    return _Projection(rows, weights, heads, links, ids, counts, open_)


@kernel
def _search(
    whole: _Projection,
    roots: Array,
    min_counts: Array,
    all_totals: Array,
    out: _ClosedSets,
    status: Array,
    paths: Paths,
    vectors: Vectors,
    stack: _OpenItems,
) -> None:
    totals, problems = all_totals[0], [whole]
    while not status[STOP]:
        depth, problem = len(problems), problems[-1]
        if depth == 1:
            turn = fetch_add(status, NEXT_ROOT, 1)
            if turn >= len(roots):
                return
            rank = roots[turn]
            totals.min_count = min_counts[rank]
        else:
            rank = stack.places[depth]
            stack.places[depth] += 1
            if rank == problem.open:
                problems.pop()
                continue
        size, open_, kept = _project(problem, rank, depth, totals, out, status, paths, stack)
        if not open_:
            continue
        size, pairs = narrow(paths, size, stack.ranks, kept)
        lines, width = paths.starts[size], bits.lay_out(paths, np.int64(0), size, vectors)
        fits = kept < _MOST_VECTORS and (open_ + 2) * (kept + 2) * width <= bits.WORDS
        if fits and bits.beat_paths(open_ * kept // 2, width, lines, pairs):
            bits.pack(paths, np.int64(0), size, kept, width, vectors)
            _finish(vectors.words, vectors.digits, width, open_, kept, depth + 1, totals, out, status, stack)
        else:
            rows = Rows(paths.starts[: size + 1].copy(), paths.items[:lines].copy())
            ids, counts = stack.ids[:kept].copy(), stack.counts[:kept].copy()
            problems.append(_indexed(rows, paths.weights[:size].copy(), ids, counts, open_))
            stack.places[depth + 1] = 0


@inner
def _gather(problem: _Projection, rank: int, paths: Paths) -> tuple[int, int]:
    """Copy out the rows that hold a rank, and tally their items. Returns (rows, items seen)."""
    starts, items = problem.rows
    size = at = seen = 0
    for row in problem.links[problem.heads[rank] : problem.heads[rank + 1]]:
        weight = problem.weights[ix(row)]
        for old in range(starts[ix(row)], starts[ix(row + 1)]):
            paths.items[ix(at)] = items[ix(old)]
            at += 1
            seen = note_item(paths.tally, paths.seen, seen, items[ix(old)], weight)
        paths.weights[size] = weight
        size += 1
        paths.starts[size] = at
    return size, seen


@inner
def _project(
    problem: _Projection,
    rank: int,
    depth: int,
    totals: Any,
    out: _ClosedSets,
    status: Array,
    paths: Paths,
    stack: _OpenItems,
) -> tuple[int, int, int]:
    """Choose `rank`, and emit the closure. Returns the (rows, open items, all items) of what is left."""
    rows, seen = _gather(problem, rank, paths)
    count, size = np.int64(problem.counts[rank]), stack.sizes[depth - 1] + 1
    stack.itemset[size - 1] = problem.ids[rank]
    open_ = 0
    for other in paths.seen[:seen]:
        if other < rank and paths.tally[other] == count:
            stack.itemset[size] = problem.ids[other]
            size += 1
        elif other < rank and paths.tally[other] >= totals.min_count:
            stack.ranks[open_] = other
            open_ += 1
    by_falling_tally(paths.tally, stack.ranks, open_, stack.keys, stack.counts)
    kept, covered = open_, False
    for other in paths.seen[:seen]:
        if other > rank and paths.tally[other] >= totals.min_count:
            covered |= paths.tally[other] == count
            stack.ranks[kept] = other
            kept += 1
    clear_tally(paths, seen)
    if covered:
        return 0, 0, 0
    for at in range(kept):
        stack.ids[at] = problem.ids[stack.ranks[at]]
    stack.sizes[depth] = size
    _emit(totals, out, status, stack.itemset, size, count, kept == 0)
    return rows, open_, kept


@inner
def _emit(totals: Any, out: _ClosedSets, status: Array, itemset: Array, size: int, count: int, maximal: bool) -> None:
    """Add a closed set to the output. When that is full, the set is only counted."""
    if maximal or not out.only_maximal:
        if totals.sets < len(out.counts) and totals.lines + size <= len(out.items):
            sort_into(itemset, size, out.items, totals.lines)
            out.starts[totals.sets + 1] = totals.lines + size
            out.counts[totals.sets], out.maximal[totals.sets] = count, maximal
        totals.sets += 1
        totals.lines += size
        output_log.report(totals, status)


@inner
def _finish(
    words: Array,
    digits: Array,
    width: int,
    open_: int,
    items: int,
    first_depth: int,
    totals: Any,
    out: _ClosedSets,
    status: Array,
    stack: _OpenItems,
) -> None:
    """Mine a problem by intersecting vectors. Vector v belongs to the stack's item v."""
    ids, counts, _, _, itemset, sizes, opens, ends, places = stack
    depth, min_count = first_depth, totals.min_count
    ends[depth - 1], opens[depth], ends[depth], places[depth] = 0, open_, items, 0
    while depth >= first_depth and not status[STOP]:
        this, end = places[ix(depth)], ends[ix(depth)]
        if this == opens[ix(depth)]:
            depth -= 1
            continue
        places[ix(depth)] = this + 1
        count, size, top = np.int64(counts[ix(this)]), sizes[ix(depth - 1)] + 1, end
        itemset[ix(size - 1)] = ids[ix(this)]
        for other in range(ends[ix(depth - 1)], this):
            together = intersect(words, digits, width, this, other, top)
            itemset[ix(size)], ids[ix(top)], counts[ix(top)] = ids[ix(other)], ids[ix(other)], together
            size += together == count
            top += min_count <= together < count
        open_end, together = top, 0
        for other in range(this + 1, end):
            together = intersect(words, digits, width, this, other, top)
            top += together >= min_count
            if together == count or (out.only_maximal and open_end == end < top):
                break
        if together == count:
            continue
        _emit(totals, out, status, itemset, size, count, top == end)
        if out.only_maximal and open_end - end > 1:
            count, maximal = _all_at_once(words, digits, width, end, open_end, top, min_count)
            if count >= min_count:
                for other in range(end, open_end):
                    itemset[size + other - end] = ids[other]
                _emit(totals, out, status, itemset, size + open_end - end, count, maximal)
                continue
        if open_end > end:
            sizes[ix(depth)] = size
            depth += 1
            opens[ix(depth)], ends[ix(depth)], places[ix(depth)] = open_end, top, end


@inner
def _all_at_once(
    words: Array, digits: Array, width: int, begin: int, open_end: int, top: int, min_count: int
) -> tuple[int, bool]:
    """Try all open items together. If that is frequent, no other set below here can be maximal."""
    latest, count = open_end - 1, 0
    for other in range(open_end - 2, begin - 1, -1):
        out = top + (latest == top)
        count, latest = intersect(words, digits, width, latest, other, out), out
        if count < min_count:
            return count, False
    for other in range(open_end, top):
        if intersect(words, digits, width, latest, other, top + (latest == top)) >= min_count:
            return count, False
    return count, True
