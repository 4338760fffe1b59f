"""The FP-tree: rows merged on their shared prefixes, and the paths above an item read back out of it.

Inside a tree an item goes by its rank, 0 being the most frequent. Following parent pointers would miss the
cache at every step, so the tree is laid out in *branches*. A row that leaves the tree starts one: a cell of
rank -1, a copy of the prefix that it shares, and then its own nodes. The path above any node is therefore
the cells just before it. Only nodes have a positive weight. The cell before a branch's first node holds
that node's parent, negated. Cell 0 is the root. For the rows 0 1 2, and 0 1 3:

    cell      0 |  1  2  3  4 |  5  6  7  8
    ranks     . | -1  0  1  2 | -1  0  1  3
    weights   . |  0  2  2  1 |  0  0 -3  1     cells 6 and 7 are copies; node 8's parent is node 3
"""

from typing import NamedTuple

import numpy as np

from toolkit.kernels.rows import Rows, offsets, sort_into
from toolkit.kernels.runtime import Array, Workers, inner, ix, kernel, prefetch

_LINES_PER_THREAD = 50_000  # fewer are not worth a thread
_BRANCHES = 1 << 16


class Cells(NamedTuple):
    ranks: Array
    weights: Array


class Tree(NamedTuple):
    """The nodes of rank r are `links[heads[r]:heads[r + 1]]`; that item is `ids[r]`, in `counts[r]` baskets."""

    cells: Cells
    heads: Array
    links: Array  # cells, negated unless their weight is 1: most are, and then need not be looked up
    ids: Array
    counts: Array


class Paths(NamedTuple):
    """One thread's working space: the weighted rows of a conditional problem, and its items' counts."""

    starts: Array
    items: Array
    weights: Array
    tally: Array  # by rank; all zero between uses
    seen: Array  # the ranks with a tally
    new_rank: Array  # by rank; all -1 between uses


def empty_paths(rows: int, lines: int, ranks: int) -> Paths:
    """Memory is taken only as it is written to, so sizing for the worst case costs nothing."""
    return Paths(
        np.zeros(rows + 1, np.int64),
        np.empty(lines + 1, np.int32),
        np.empty(rows + 1, np.int32),
        np.zeros(ranks, np.int32),
        np.empty(ranks + 1, np.int32),
        np.full(ranks, -1, np.int32),
    )


def ranks_of(order: Array, ids: int) -> Array:
    """For each item id its place in `order`, or -1."""
    rank_of = np.full(ids, -1, np.int32)
    rank_of[order] = np.arange(len(order), dtype=np.int32)
    return rank_of


def build_tree(baskets: Rows, order: Array, frequencies: Array, workers: Workers) -> Tree:
    """The tree of the baskets' items that are in `order`. Threads grow a share each, under one root."""
    if not len(order):
        return Tree(_empty_cells(baskets), np.zeros(1, np.int64), *(np.empty(0, np.int32) for _ in range(3)))
    parts = max(1, min(workers.threads, len(baskets.items) // _LINES_PER_THREAD))
    cuts = np.searchsorted(baskets.starts, np.linspace(0, len(baskets.items), parts + 1))
    firsts = baskets.starts[cuts] + cuts + 1
    rank_of, cells = ranks_of(order, len(frequencies)), _empty_cells(baskets)
    sizes = np.zeros((parts, len(order)), np.int64)
    nothing = np.empty(0, np.int32)

    def grow(part: int) -> int:
        share = Rows(baskets.starts[cuts[part] : cuts[part + 1] + 1], baskets.items)
        return insert(share, nothing, rank_of, cells, firsts[part], sizes[part], nothing)

    lasts = workers.each(grow, parts)
    heads = offsets(sizes.sum(axis=0))
    cursors = heads[:-1] + sizes.cumsum(axis=0) - sizes
    links = np.empty(heads[-1], np.int32)
    workers.each(lambda part: link(cells, firsts[part], lasts[part], cursors[part], links), parts)
    return Tree(cells, heads, links, order.astype(np.int32), frequencies[order].astype(np.int32))


def _empty_cells(rows: Rows) -> Cells:
    return Cells(*(np.zeros(len(rows.items) + rows.size + 1, np.int32) for _ in range(2)))


def trie(rows: Rows, rank_of: Array) -> tuple[Cells, Array]:
    """The rows' prefix tree, and the node at which each row ends. Equal rows end together."""
    cells, ends = _empty_cells(rows), np.empty(rows.size, np.int32)
    size = insert(rows, np.empty(0, np.int32), rank_of, cells, 1, np.zeros(len(rank_of), np.int64), ends)
    return Cells(cells.ranks[:size], cells.weights[:size]), ends


def distinct(rows: Rows, rank_of: Array) -> tuple[Array, Array]:
    """The position of one row of each kind, and how often it occurs. Items of rank -1 are ignored."""
    cells, ends = trie(rows, rank_of)
    example = cells.ranks  # done with, and of the right size
    example[ends] = np.arange(rows.size, dtype=np.int32)
    kept = np.flatnonzero((example[ends] == np.arange(rows.size)) & (ends > 0))
    return kept, np.bincount(example[ends], minlength=rows.size)[kept]


@kernel
def insert(rows: Rows, weights: Array, rank_of: Array, cells: Cells, free: int, sizes: Array, ends: Array) -> int:
    """Merge rows into the tree, using cells from `free` on, and return the next free one.

    `sizes` counts the nodes of each rank. `weights` and `ends` may be empty. Only with `ends` is every row
    merged with every other. Without, a new tree starts under the root whenever one outgrows the cache. Rows
    that make so many branches hardly merge anyway, and the counts come out the same.
    """
    branches = np.zeros(3 * 2 * (len(rows.starts) if len(ends) else min(len(rows.starts), _BRANCHES)), np.int32)
    ranks, path = np.empty(len(sizes) + 1, np.int32), np.empty(len(sizes), np.int32)
    return _insert(rows, weights, rank_of, cells, free, sizes, ends, branches, ranks, path)


@inner
def _insert(
    rows: Rows,
    weights: Array,
    rank_of: Array,
    cells: Cells,
    free: int,
    sizes: Array,
    ends: Array,
    branches: Array,
    ranks: Array,
    path: Array,
) -> int:
    """Within a branch, a node's child is the next cell. The first nodes of branches are in a hash table of
    (parent, rank, node). Its key is the whole path, so that a row's lookups can all be prefetched at once.
    """
    slots, used = len(branches) // 3, 0
    for row in range(len(rows.starts) - 1):
        if 2 * used == slots:
            for at in range(len(branches)):
                branches[at] = 0
            used = 0
        length = 0
        for at in range(rows.starts[row], rows.starts[row + 1]):
            rank = rank_of[ix(rows.items[ix(at)])]
            ranks[ix(length)] = rank
            length += rank >= 0
        sort_into(ranks, length, path, 0)
        key = ix(0)
        for depth in range(min(length, 4)):
            key = _longer_key(key, path[depth])
            prefetch(branches, _slot(key, slots))
        weight = weights[row] if len(weights) else 1
        node, shared, key = 0, 0, ix(0)
        while shared < length:
            rank = path[ix(shared)]
            key = _longer_key(key, rank)
            slot = _slot(key, slots)
            while branches[ix(slot + 2)] and (branches[ix(slot)] != node or branches[ix(slot + 1)] != rank):
                slot = slot + 3 if slot + 3 < len(branches) else 0
            if branches[ix(slot + 2)]:
                node = branches[ix(slot + 2)]
            elif node and node + 1 < free and cells.ranks[ix(node + 1)] == rank:
                node += 1
            else:
                branches[ix(slot)], branches[ix(slot + 1)], branches[ix(slot + 2)] = node, rank, free + 1 + shared
                _branch_off(cells, free, path, length, shared, node, weight, sizes)
                node = free + length
                free += length + 1
                used += 1
                break
            cells.weights[ix(node)] += weight
            shared += 1
        if len(ends):
            ends[row] = node
    return free


@inner
def _longer_key(key: int, rank: int) -> int:
    return (key ^ (key >> ix(29)) ^ ix(rank + 1)) * ix(0x9E3779B97F4A7C15)


@inner
def _slot(key: int, slots: int) -> int:
    return 3 * int(np.int64(((key >> ix(32)) * ix(slots)) >> ix(32)))


@inner
def _branch_off(
    cells: Cells, free: int, path: Array, length: int, shared: int, parent: int, weight: int, sizes: Array
) -> None:
    cells.ranks[ix(free)] = -1
    for depth in range(length):
        own = depth >= shared
        cells.ranks[ix(free + 1 + depth)], cells.weights[ix(free + 1 + depth)] = path[depth], weight * own
        sizes[ix(path[depth])] += own
    cells.weights[ix(free + shared)] = -parent


@inner
def parent_of(cells: Cells, node: int) -> int:
    before = cells.weights[node - 1]
    return node - 1 if before > 0 else -before


@kernel
def link(cells: Cells, first: int, last: int, cursors: Array, links: Array) -> None:
    """File each node under its rank."""
    cells.weights[0] = 1  # read in place of any weight of 1
    for cell in range(first, last):
        weight = cells.weights[ix(cell)]
        if weight > 0:
            rank = ix(cells.ranks[ix(cell)])
            links[ix(cursors[rank])] = cell if weight == 1 else -cell
            cursors[rank] += 1
            prefetch(links, cursors[rank] + 16)


@inner
def gather(tree: Tree, rank: int, paths: Paths) -> tuple[int, int]:
    """Copy out the path above each node of a rank, and tally its items. Returns (paths, items seen)."""
    (ranks, weights), links = tree.cells, tree.links
    begin, end = tree.heads[rank], tree.heads[rank + 1]
    at = seen = 0
    for row in range(end - begin):
        ahead, this = links[ix(min(begin + row + 12, end - 1))], links[ix(begin + row)]
        prefetch(ranks, abs(ahead) - 1)
        prefetch(ranks, abs(ahead) - 14)
        prefetch(weights, max(-ahead, 0))
        weight, cell = weights[ix(max(-this, 0))], abs(this) - 1
        while ranks[ix(cell)] >= 0:
            above = ranks[ix(cell)]
            paths.items[ix(at)] = above
            at += 1
            cell -= 1
            seen = note_item(paths.tally, paths.seen, seen, above, weight)
        paths.weights[row] = weight
        paths.starts[row + 1] = at
    return end - begin, seen


@inner
def note_item(tally: Array, seen: Array, size: int, rank: int, weight: int) -> int:
    """Add to an item's tally, list it if it is new, and return the new size of the list."""
    before = tally[ix(rank)]
    tally[ix(rank)] = before + weight
    seen[ix(size)] = rank
    return size + (before == 0)


@inner
def narrow(paths: Paths, size: int, chosen: Array, kept: int) -> tuple[int, int]:
    """Keep only the ranks `chosen[:kept]`, renumbered by their place there. Returns (paths, pairs) left.

    A path left with under two items is dropped: the counts of single items are known already.
    """
    for place in range(kept):
        paths.new_rank[chosen[place]] = place
    left = pairs = at = begin = 0
    for row in range(size):
        start, end = at, paths.starts[row + 1]
        for old in range(begin, end):
            rank = paths.new_rank[ix(paths.items[ix(old)])]
            paths.items[ix(at)] = rank
            at += rank >= 0
        begin, length = end, at - start
        at = at if length > 1 else start
        paths.weights[ix(left)] = paths.weights[row]
        paths.starts[ix(left + 1)] = at
        left += length > 1
        pairs += length * (length - 1) // 2
    for place in range(kept):
        paths.new_rank[chosen[place]] = -1
    return left, pairs


@inner
def by_falling_tally(tally: Array, ranks: Array, size: int, keys: Array, counts: Array) -> None:
    """Sort `ranks[:size]` by falling tally, and put the tallies in `counts`. `keys` is twice as long."""
    for at in range(size):
        keys[at] = (0x7FFFFFFF - tally[ranks[at]]) << 32 | ranks[at]
    sort_into(keys, size, keys, size)
    for at in range(size):
        ranks[at] = keys[size + at] & 0x7FFFFFFF
        counts[at] = tally[ranks[at]]


@inner
def clear_tally(paths: Paths, seen: int) -> None:
    for at in range(seen):
        paths.tally[ix(paths.seen[at])] = 0
