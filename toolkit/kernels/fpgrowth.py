"""FP-growth: each item's conditional tree is mined in turn, and a small one is finished with bit vectors.

Recursion is by explicit stacks, because Numba cannot safely cache a recursive function. One stack holds the
items that can extend the current itemset, a stretch for each depth:

    ids     | b c d e | b c |       at depth 1 the search has reached d, and b and c are still frequent with it
    counts  | 9 7 6 4 | 5 3 |
    ends              4     6       where each depth's stretch ends; `places` has the next item of each
"""

from typing import Any, NamedTuple

import numpy as np

from toolkit.common.errors import Overflow
from toolkit.kernels import bits, output_log
from toolkit.kernels.bits import Vectors, intersect
from toolkit.kernels.fptree import (
    Cells,
    Paths,
    Tree,
    build_tree,
    by_falling_tally,
    clear_tally,
    empty_paths,
    gather,
    insert,
    link,
    narrow,
)
from toolkit.kernels.limits import ItemLimits
from toolkit.kernels.output_log import DEPTH, record, write
from toolkit.kernels.rows import CountedSets, Rows
from toolkit.kernels.runtime import NEXT_ROOT, STOP, Array, Workers, fetch_add, inner, ix, kernel

_MOST_VECTORS = 4096  # items in a problem that is finished with bit vectors


class _Extensions(NamedTuple):
    """The items that can extend the current itemset. Those at depth d end at `ends[d]`."""

    ids: Array
    counts: Array
    ranks: Array
    keys: Array
    ends: Array
    places: Array  # by depth: the next item to take
    perfect: Array  # by depth: how many items are perfect


class TreeMiner:
    """The FP-tree of some baskets, ready to be mined at the limits' thresholds or any higher ones."""

    def __init__(self, baskets: Rows, limits: ItemLimits, workers: Workers) -> None:
        frequencies = baskets.frequencies(len(limits.min_counts))
        order = limits.order(frequencies)
        self.tree = build_tree(baskets, order, frequencies, workers)
        self.roots = limits.roots(order)
        self.workers = workers
        self._shape = baskets.size, len(baskets.items), len(order)

    def paths(self) -> Paths:
        return empty_paths(*self._shape)

    def _room(self) -> tuple[Paths, Vectors, _Extensions]:
        ranks = len(self.tree.ids)
        ids, counts, chosen = (np.empty(ranks + _MOST_VECTORS * DEPTH, np.int32) for _ in range(3))
        by_depth = (np.zeros(DEPTH + 1, np.int64) for _ in range(3))
        stack = _Extensions(ids, counts, chosen, np.empty(2 * ranks, np.int64), *by_depth)
        return self.paths(), bits.empty_vectors(), stack

    def mine(self, limits: ItemLimits, capacity: int = 1 << 23) -> CountedSets:
        """All frequent itemsets. `capacity` is the number of entries that a thread's log starts with."""
        all_totals, logs = self.search(limits, capacity)
        if all_totals["entries"].max() > capacity:
            return self.mine(limits, int(all_totals["entries"].sum()))
        return output_log.expand(all_totals, logs, self.workers)

    def search(self, limits: ItemLimits, capacity: int = 0) -> tuple[Array, list[Array]]:
        """Search, logging as much as there is room for. Returns each thread's totals and log."""
        roots = self.roots[::-1].copy()  # the smallest problems come last, which evens out the threads
        min_counts = limits.min_counts[self.tree.ids]

        def search(status: Array) -> tuple[Array, Array]:
            totals = output_log.new_totals(max_size=limits.max_size, limit=limits.max_itemsets)
            log = np.empty(3 * capacity, np.int64)
            _search(self.tree, roots, min_counts, totals, log, status, *self._room())
            return totals, log

        results = self.workers.search(search, len(roots))
        all_totals = np.concatenate([totals for totals, _ in results])
        if all_totals["sets"].sum() > limits.max_itemsets:
            raise Overflow
        return all_totals, [log for _, log in results]

    def leading_counts(
        self, limits: ItemLimits, k: int, group_of: Array, groups: int, smallest: int
    ) -> list[dict[int, int]]:
        """For each group of items, how many of its k most frequent itemsets, of a `smallest` size, have each count."""
        group = group_of[self.tree.ids[self.roots]]
        shares = np.split(
            self.roots[np.argsort(group, kind="stable")], np.bincount(group, minlength=groups).cumsum()[:-1]
        )
        min_counts = limits.min_counts[self.tree.ids]

        def search(status: Array) -> list[dict[int, int]]:
            answers: list[dict[int, int]] = [{} for _ in shares]
            room = self._room()
            for counts, roots in zip(answers, shares, strict=True):
                if len(roots):
                    totals = output_log.new_totals(max_size=limits.max_size, wanted=k, skip_singles=smallest > 1)
                    lowest = totals["min_count"] = min_counts[roots].min()
                    sets_by_count = np.zeros(self.tree.counts[roots].max() + 1, np.int64)
                    status[NEXT_ROOT] = 0
                    _search(self.tree, roots, min_counts, totals, sets_by_count, status, *room)
                    risen = int(totals["min_count"][0])
                    found = risen + np.flatnonzero(sets_by_count[risen:])
                    counts.update(zip(found.tolist(), sets_by_count[found].tolist(), strict=True))
                    if risen > lowest:  # the ties that it rose above make up the k
                        counts[risen - 1] = k
            return answers

        return self.workers.search(search, len(self.roots), alone=True)[0]


@kernel
def _search(
    whole: Tree,
    roots: Array,
    min_counts: Array,
    all_totals: Array,
    log: Array,
    status: Array,
    paths: Paths,
    vectors: Vectors,
    stack: _Extensions,
) -> None:
    totals, trees = all_totals[0], [whole]
    while not status[STOP]:
        depth = len(trees)  # the size of the itemset that is about to be found
        tree = trees[-1]
        if depth == 1:
            turn = fetch_add(status, NEXT_ROOT, 1)
            if turn >= len(roots):
                return
            rank = roots[turn]
            if not totals.wanted:
                totals.min_count = min_counts[rank]
        else:
            rank = stack.places[depth]
            stack.places[depth] += 1
            if rank == len(tree.ids):
                trees.pop()
                continue
        if tree.counts[rank] < totals.min_count:
            continue
        size, kept = _project(tree, rank, depth, totals, log, status, paths, stack)
        if not kept:
            continue
        size, pairs = narrow(paths, size, stack.ranks, kept)
        width = bits.lay_out(paths, np.int64(0), size, vectors)
        if _suits_vectors(kept, width, size, paths.starts[size], pairs):
            bits.pack(paths, np.int64(0), size, kept, width, vectors)
            _finish(vectors.words, vectors.digits, width, kept, depth + 1, totals, log, status, stack)
        else:
            trees.append(_conditional_tree(paths, size, stack.ids, stack.counts, kept))
            stack.places[depth + 1] = 0


@inner
def _project(
    tree: Tree, rank: int, depth: int, totals: Any, log: Array, status: Array, paths: Paths, stack: _Extensions
) -> tuple[int, int]:
    """Record the itemset that ends in `rank`, and find what extends it. Returns (paths, items) left to mine."""
    count, perfect = np.int64(tree.counts[rank]), stack.perfect[depth - 1]
    size = seen = kept = 0
    if depth < totals.max_size:
        size, seen = gather(tree, rank, paths)
    for at in range(seen):
        other = paths.seen[at]
        if paths.tally[ix(other)] == count:
            write(totals, log, depth, tree.ids[other], np.int64(0))
            perfect += 1
        elif paths.tally[ix(other)] >= totals.min_count:
            stack.ranks[kept] = other
            kept += 1
    by_falling_tally(paths.tally, stack.ranks, kept, stack.keys, stack.counts)
    clear_tally(paths, seen)
    stack.perfect[depth] = perfect
    record(totals, log, status, depth, tree.ids[rank], count, perfect)
    last_level = kept == 1 or depth + 1 == totals.max_size
    for at in range(kept):
        stack.ids[at] = tree.ids[stack.ranks[at]]
        if last_level:
            record(totals, log, status, depth + 1, stack.ids[at], np.int64(stack.counts[at]), perfect)
    return size, 0 if last_level else kept


@inner
def _suits_vectors(items: int, width: int, size: int, lines: int, pairs: int) -> bool:
    if items > _MOST_VECTORS or (items + 2) * min(items + 2, DEPTH) * width > bits.WORDS:
        return False
    # Dense paths go deep, where trees shrink by merging and vectors stay as wide as they began.
    if width > 32 and items > 8 and 2 * lines > size * items:
        return False
    return bits.beat_paths(items * (items - 1) // 2, width, lines, pairs)


@kernel
def _conditional_tree(paths: Paths, size: int, ids: Array, counts: Array, kept: int) -> Tree:
    room = paths.starts[size] + size + 1
    cells = Cells(np.empty(room, np.int32), np.zeros(room, np.int32))
    same, own_ids, own_counts = np.empty(kept, np.int32), np.empty(kept, np.int32), np.empty(kept, np.int32)
    for rank in range(kept):
        same[rank], own_ids[rank], own_counts[rank] = rank, ids[rank], counts[rank]
    cursors, heads = np.zeros(kept, np.int64), np.zeros(kept + 1, np.int64)
    rows = Rows(paths.starts[: size + 1], paths.items)
    last = insert(rows, paths.weights, same, cells, np.int64(1), cursors, same[:0])
    for rank in range(kept):
        heads[rank + 1] = heads[rank] + cursors[rank]
        cursors[rank] = heads[rank]
    links = np.empty(heads[kept], np.int32)
    link(cells, np.int64(1), last, cursors, links)
    return Tree(cells, heads, links, own_ids, own_counts)


@inner
def _finish(
    words: Array,
    digits: Array,
    width: int,
    items: int,
    first_depth: int,
    totals: Any,
    log: Array,
    status: Array,
    stack: _Extensions,
) -> None:
    """Mine a conditional problem by intersecting vectors. Vector v belongs to the stack's item v."""
    ids, counts, _, _, ends, places, perfect_at = stack
    depth = first_depth
    ends[depth - 1], ends[depth], places[depth] = 0, items, 0
    while depth >= first_depth and not status[STOP]:
        this, top = places[ix(depth)], ends[ix(depth)]
        if this == top:
            depth -= 1
            continue
        places[ix(depth)] = this + 1
        count, perfect = np.int64(counts[ix(this)]), perfect_at[ix(depth - 1)]
        if count < totals.min_count:
            continue
        for other in range(ends[ix(depth - 1)], this if depth < totals.max_size else 0):
            together = intersect(words, digits, width, this, other, top)
            if together == count:
                write(totals, log, depth, ids[ix(other)], np.int64(0))
                perfect += 1
            else:
                ids[ix(top)], counts[ix(top)] = ids[ix(other)], together
                top += together >= totals.min_count
        perfect_at[ix(depth)] = perfect
        record(totals, log, status, depth, ids[ix(this)], count, perfect)
        if top > ends[ix(depth)]:
            depth += 1
            ends[ix(depth)], places[ix(depth)] = top, ends[ix(depth - 1)]
