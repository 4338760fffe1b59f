"""What a search is asked for, and the order in which it takes the items."""

from typing import NamedTuple

import numpy as np

from toolkit.kernels.runtime import Array


class ItemLimits(NamedTuple):
    """Arrays are indexed by item id. Items that share a basket share a threshold."""

    min_counts: Array
    max_size: int
    max_itemsets: int
    targets: Array | None = None  # flags; every itemset must hold one of these items

    def order(self, frequencies: Array) -> Array:
        """The frequent items by falling frequency, with the targets last."""
        frequent = np.flatnonzero(frequencies >= self.min_counts)
        order = frequent[np.argsort(-frequencies[frequent], kind="stable")]
        return order if self.targets is None else order[np.argsort(self.targets[order], kind="stable")]

    def roots(self, order: Array) -> Array:
        """The ranks to start from. An itemset is found under its last item, so targets alone will do."""
        return np.arange(len(order)) if self.targets is None else np.flatnonzero(self.targets[order])

    def for_chunk(self, frequencies: Array, baskets: int, of_all: int) -> "ItemLimits":
        """Thresholds in proportion to a chunk's size. Items that are rare in all the baskets are ruled out."""
        values, value_of = np.unique(self.min_counts, return_inverse=True)
        shares = np.array([max(1, -(-int(value) * baskets // max(of_all, int(value)))) for value in values])
        return self._replace(min_counts=np.where(frequencies >= self.min_counts, shares[value_of], baskets + 1))
