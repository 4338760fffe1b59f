"""FP-growth: baskets are merged in a prefix tree, and the paths above each item are a smaller problem of the same kind.

In abc, abc, ab, ac the tree is a(4) with the children b(3), which has c(2), and c(1). Above c lie the paths ab twice
and a once, so ac has a count of 3, and bc and abc of 2:

>>> import toolkit
>>> result = toolkit.mine(map(list, "abc abc ab ac".split()), min_count=2, algorithm="fpgrowth")
>>> result.find_itemsets(item="c").select("label, count").fetchall()
[('{c}', 3), ('{a, c}', 3), ('{b, c}', 2), ('{a, b, c}', 2)]

For --keep it searches the closed or maximal sets alone.
"""

from toolkit.common.progress import Log
from toolkit.kernels import lcm
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_memory.local import MemoryBaskets


def mine(baskets: MemoryBaskets, limits: Limits, log: Log) -> Itemsets:
    wanted = baskets.item_limits(limits)
    tree = None if limits.can_condense else baskets.tree(limits)
    with log.step("mine conditional trees" if tree else f"mine {limits.keep} sets") as entry:
        found = tree.mine(wanted) if tree else lcm.mine(baskets.rows, wanted, limits.keep == "maximal", baskets.workers)
        entry.frequent = found.sets.size
    return baskets.itemsets(found)
