"""Apriori: a set can be frequent only if all its subsets are, so the frequent sets of one size give the next.

Each level joins frequent sets that differ in their last item, prunes a candidate that has a rare subset, and counts
the rest. Below, the frequent pairs ab and ac join to abc, which is pruned since bc is rare:

>>> import toolkit
>>> result = toolkit.mine(map(list, "ab ab ac ac b b b c c c".split()), min_count=2, algorithm="apriori")
>>> result.passes.filter("size = 3").select("candidates, pruned, frequent").fetchall()
[(1, 1, 0)]

An item is *perfect* for a set if every basket with the set holds it. Below d is, for a. So abd and acd have the counts
of ab and ac, and only abc and bcd need a counter:

>>> result = toolkit.mine(map(list, "abcd abd acd bc bc bd cd".split()), min_count=1, algorithm="apriori")
>>> result.passes.filter("size = 3").select("candidates, counters, frequent").fetchall()
[(4, 2, 4)]
"""

from toolkit.common.progress import Log
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_sql.baskets import SqlBaskets


def mine(baskets: SqlBaskets, limits: Limits, log: Log) -> Itemsets:
    return baskets.search(limits, log)
