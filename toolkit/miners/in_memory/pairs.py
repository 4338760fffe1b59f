"""Items and pairs only, with a counter for every pair: the "bought together" table.

Four items have six pairs. A matrix of them takes 24 bytes, and triples take 12 for each pair that occurs:

>>> import toolkit
>>> result = toolkit.mine([["a", "b"], ["c"], ["d"]], min_count=1, algorithm="pairs")
>>> result.passes.filter("size = 2").select("bytes").fetchall()
[(12,)]
"""

from toolkit.common.errors import ToolkitError
from toolkit.common.progress import Log
from toolkit.kernels import pairs
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_memory.local import MemoryBaskets


def mine(baskets: MemoryBaskets, limits: Limits, log: Log) -> Itemsets:
    miner = baskets.tree(limits)
    with log.step("count pairs", 2) as entry:
        counted = pairs.count(miner, baskets.item_limits(limits), baskets.rows, baskets.budget.arrays // 2)
        if counted is None:
            raise ToolkitError(
                "A counter for every pair does not fit in the memory limit. "
                "Use --algorithm fpgrowth --max-size 2, which gives the same result without them."
            )
        items = len(miner.tree.ids)
        entry.candidates, entry.pruned, entry.bytes = items * (items - 1) // 2, 0, counted.size
        entry.frequent = int((counted.itemsets.sets.lengths() == 2).sum())
        entry.counters = entry.candidates if counted.structure == "matrix" else counted.occurring
        structure = "a triangular matrix" if counted.structure == "matrix" else "triples"
        entry.detail = f"{structure}, as {counted.occurring:,} of {entry.candidates:,} possible pairs occur"
    return baskets.itemsets(counted.itemsets)
