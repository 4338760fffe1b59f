"""The candidate counter: how many baskets hold each of some given itemsets.

The itemsets form a trie, rarest item first. The FP-tree gives the baskets of each first item, and below
that every trie node costs one intersection of bit vectors. The trie lies in depth-first order:

    ranks    .  d  b  a  a  c  a      the sets dba, da and ca
    depths   0  1  2  3  2  1  2
    sizes    .  4  2  1  1  2  1      of each node's subtree, by which it is skipped
"""

from typing import NamedTuple

import numpy as np

from toolkit.kernels import bits
from toolkit.kernels.bits import Vectors
from toolkit.kernels.fptree import (
    Cells,
    Paths,
    Tree,
    build_tree,
    clear_tally,
    empty_paths,
    gather,
    narrow,
    parent_of,
    ranks_of,
    trie,
)
from toolkit.kernels.rows import Rows
from toolkit.kernels.runtime import NEXT_ROOT, STOP, Array, Workers, fetch_add, inner, ix, kernel


class _Trie(NamedTuple):
    """Nodes in depth-first order. A node's subtree is the `sizes[node]` nodes that start with it."""

    ranks: Array
    depths: Array
    sizes: Array


class SetCounter:
    """Counts given itemsets in any baskets. `frequencies` need only be roughly right."""

    def __init__(self, sets: Rows, frequencies: Array, workers: Workers) -> None:
        used = np.flatnonzero(sets.frequencies(len(frequencies)))
        self._order = used[np.argsort(-frequencies[used], kind="stable")]
        self._frequencies, self._workers = frequencies, workers
        cells, ends = workers.one(trie, sets, ranks_of(self._order[::-1], len(frequencies)))
        nodes = np.count_nonzero(cells.weights > 0) + 1
        self._trie = _Trie(*np.zeros((3, nodes), np.int32))
        self._node_of = workers.one(_depth_first, cells, len(used), self._trie)[ends]

    def counts_in(self, baskets: Rows) -> Array:
        totals = np.zeros(len(self._trie.ranks), np.int64)
        tree = build_tree(baskets, self._order, self._frequencies, self._workers)
        roots, ranks = np.flatnonzero(self._trie.depths == 1), len(self._order)

        def count(status: Array) -> None:
            paths = empty_paths(baskets.size, len(baskets.items), ranks)
            room = np.empty(ranks, np.int32), np.full(ranks, -1, np.int32), np.empty(ranks + 1, np.int64)
            _count(tree, self._trie, roots, totals, status, paths, bits.empty_vectors(), *room)

        self._workers.search(count, len(roots))
        return totals[self._node_of]


@kernel
def _depth_first(cells: Cells, ranks: int, ordered: _Trie) -> Array:
    """Fill `ordered`, and return each node's place in it. A parent always precedes its children."""
    count = len(cells.ranks)
    sizes, places, free = np.ones(count, np.int32), np.zeros(count, np.int32), np.ones(count, np.int32)
    for node in range(count - 1, 0, -1):
        if cells.weights[node] > 0:
            sizes[parent_of(cells, node)] += sizes[node]
    for node in range(1, count):
        if cells.weights[node] > 0:
            parent = parent_of(cells, node)
            place = places[node] = free[parent]
            free[parent] += sizes[node]
            free[node] = place + 1
            ordered.ranks[place] = ranks - 1 - cells.ranks[node]
            ordered.depths[place] = ordered.depths[places[parent]] + 1
            ordered.sizes[place] = sizes[node]
    return places


@kernel
def _count(
    tree: Tree,
    sets: _Trie,
    roots: Array,
    totals: Array,
    status: Array,
    paths: Paths,
    vectors: Vectors,
    chosen: Array,
    vector_of: Array,
    vector_at: Array,
) -> None:
    while not status[STOP]:
        turn = fetch_add(status, NEXT_ROOT, 1)
        if turn >= len(roots):
            return
        root, kept = roots[turn], 0
        size, seen = gather(tree, np.int64(sets.ranks[root]), paths)
        for row in range(size):
            totals[root] += paths.weights[row]
        for node in range(root + 1, root + sets.sizes[root]):
            rank = sets.ranks[node]
            if sets.depths[node] == 2:
                totals[node] += paths.tally[rank]
            if (sets.depths[node] > 2 or sets.sizes[node] > 1) and vector_of[rank] < 0:
                chosen[kept], vector_of[rank] = rank, kept
                kept += 1
        clear_tally(paths, seen)
        size = narrow(paths, size, chosen, kept)[0] if kept else 0
        block = 64 * max(1, min(512, bits.WORDS // (64 * (kept + 2))))  # leaves room for 32 digits
        for begin in range(0, size, block):
            end = min(size, begin + block)
            width = bits.lay_out(paths, begin, end, vectors)
            if 2 * (kept + 2) * width > len(vectors.words):
                vectors = Vectors(np.empty(2 * (kept + 2) * width, np.uint64), vectors.digits, vectors.next_bit)
            bits.pack(paths, begin, end, kept, width, vectors)
            _walk(sets, root, totals, vectors, width, kept, vector_of, vector_at)
        for at in range(kept):
            vector_of[chosen[at]] = -1


@inner
def _walk(
    sets: _Trie,
    root: int,
    totals: Array,
    vectors: Vectors,
    width: int,
    kept: int,
    vector_of: Array,
    vector_at: Array,
) -> None:
    """Add to the totals of the nodes from depth 3 down."""
    node = root + 1
    while node < root + sets.sizes[root]:
        depth, own, step = sets.depths[ix(node)], np.int64(vector_of[ix(sets.ranks[ix(node)])]), 1
        if depth == 2:
            vector_at[2] = own
        else:
            out = vector_at[ix(depth)] = kept + depth - 3
            count = bits.intersect(vectors.words, vectors.digits, width, vector_at[ix(depth - 1)], own, out)
            totals[ix(node)] += count
            step = 1 if count else sets.sizes[ix(node)]
        node += step
