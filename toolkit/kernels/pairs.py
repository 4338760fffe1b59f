"""A counter for every pair of frequent items: a triangular matrix, or triples where that is smaller.

matrix    (1,0) | (2,0) (2,1) | (3,0) (3,1) (3,2)     the pair of ranks (i, j) is at i (i - 1) / 2 + j
triples   (i, j, count), only for the pairs that occur
"""

from typing import NamedTuple

import numpy as np

from toolkit.common.errors import Overflow
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.fptree import Paths, Tree, clear_tally, gather
from toolkit.kernels.limits import ItemLimits
from toolkit.kernels.rows import CountedSets, Rows, offsets
from toolkit.kernels.runtime import FOUND, NEXT_ROOT, STOP, Array, fetch_add, ix, kernel


class PairCounts(NamedTuple):
    itemsets: CountedSets  # the frequent items and pairs
    structure: str  # "matrix" or "triples"
    size: int  # in bytes
    occurring: int


def count(miner: TreeMiner, limits: ItemLimits, baskets: Rows, most_bytes: int) -> PairCounts | None:
    """Start with triples, and change to the matrix once a third of all possible pairs have occurred.

    Returns None if neither fits in `most_bytes`.
    """
    tree, lengths = miner.tree, baskets.lengths()
    possible = len(tree.ids) * (len(tree.ids) - 1) // 2
    min_counts = limits.min_counts[tree.ids]
    triples = np.empty((min(possible // 3, int(lengths @ (lengths - 1)) // 2, most_bytes // 12), 3), np.int32)
    occurring = _fill(miner, limits, triples, np.empty(0, np.int32))
    if occurring <= len(triples):
        structure, size = "triples", 12 * occurring
        later, earlier, counts = _frequent_triples(triples[:occurring], min_counts).T
    elif 4 * possible > most_bytes:
        return None
    else:
        del triples
        matrix = np.zeros(possible, np.int32)
        structure, size, occurring = (
            "matrix",
            matrix.nbytes,
            _fill(miner, limits, np.empty((0, 3), np.int32), matrix),
        )
        row_starts = offsets(np.arange(len(tree.ids)))
        cells = np.flatnonzero(matrix >= min_counts.min())
        later = np.searchsorted(row_starts, cells, side="right") - 1
        found = np.column_stack([later, cells - row_starts[later], matrix[cells]]).astype(np.int32)
        later, earlier, counts = _frequent_triples(found, min_counts).T
    singles = miner.roots[tree.counts[miner.roots] >= min_counts[miner.roots]]
    if len(singles) + len(counts) > limits.max_itemsets:
        raise Overflow
    a, b = tree.ids[later], tree.ids[earlier]
    sets = Rows(
        offsets(np.repeat([1, 2], [len(singles), len(counts)])),
        np.concatenate([tree.ids[singles], np.column_stack([np.minimum(a, b), np.maximum(a, b)]).ravel()]),
    )
    itemsets = CountedSets(sets, np.concatenate([tree.counts[singles], counts], dtype=np.int64))
    return PairCounts(itemsets, structure, size, occurring)


def _fill(miner: TreeMiner, limits: ItemLimits, triples: Array, matrix: Array) -> int:
    """Count into the matrix or, if that is empty, the triples. Returns the pairs that occurred."""
    roots = miner.roots if limits.max_size > 1 else miner.roots[:0]

    def task(status: Array) -> int:
        _count(miner.tree, roots, triples, matrix, status, miner.paths())
        return int(status[FOUND])

    return max(miner.workers.search(task, len(roots)))


@kernel
def _count(tree: Tree, roots: Array, triples: Array, matrix: Array, status: Array, paths: Paths) -> None:
    while not status[STOP]:
        turn = fetch_add(status, NEXT_ROOT, 1)
        if turn >= len(roots):
            return
        rank = roots[turn]
        _, seen = gather(tree, rank, paths)
        at = fetch_add(status, FOUND, seen)
        if len(matrix):
            for other in paths.seen[:seen]:
                matrix[ix(rank * (rank - 1) // 2 + other)] = paths.tally[ix(other)]
        elif at + seen <= len(triples):
            for other in paths.seen[:seen]:
                triples[ix(at), 0], triples[ix(at), 1], triples[ix(at), 2] = (
                    rank,
                    other,
                    paths.tally[ix(other)],
                )
                at += 1
        else:
            status[STOP] = 1
        clear_tally(paths, seen)


@kernel
def _frequent_triples(triples: Array, min_counts: Array) -> Array:
    """Move the frequent triples to the front, and return them."""
    kept = 0
    for at in range(len(triples)):
        if triples[at, 2] >= min_counts[ix(triples[at, 0])]:
            for column in range(3):
                triples[kept, column] = triples[at, column]
            kept += 1
    return triples[:kept]
