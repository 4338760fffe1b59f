"""Park, Chen and Yu's Apriori: the first pass also hashes every pair to a bucket, and counts the buckets.

A pair is no more frequent than its bucket, so the second pass counts only pairs whose bucket is frequent. Below, all
four items are frequent, but of their six pairs only ab lands in a bucket that reaches 2:

>>> import toolkit
>>> result = toolkit.mine(map(list, "ab ab cd c d".split()), min_count=2, algorithm="pcy", buckets=1000)
>>> result.passes.filter("step = 'level 2'").select("candidates, pruned, counters").fetchall()
[(6, 5, 1)]
"""

from toolkit.common.progress import Log, Pass
from toolkit.db.quoting import Sql
from toolkit.db.templates import render
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_sql.baskets import SqlBaskets

_MOST_BUCKETS = 2**26
_MOST_PAIRS_TESTED = 200_000_000  # only to report the saving; above this it is estimated


def mine(baskets: SqlBaskets, limits: Limits, log: Log, buckets: int | None = None) -> Itemsets:
    db, min_count = baskets.db, min(limits.min_counts)
    with log.step("hash pairs to buckets", 2) as hashing:
        meetings = db.value(render("miners/pair_work", lines=baskets.basket_items))
        # A bucket's average count is then a quarter of the threshold, so few are frequent by chance.
        buckets = buckets or min(max(4 * meetings // min_count, 64), _MOST_BUCKETS)
        query = render(
            "miners/pcy/buckets",
            basket_items=baskets.basket_items,
            buckets=buckets,
            min_count=baskets.lowest_threshold(limits.min_counts),
        )
        frequent_buckets = db.scratch("frequent_buckets", query)
        bitmap = db.scratch("bitmap", render("miners/pcy/bitmap", frequent_buckets=frequent_buckets, buckets=buckets))
        frequent = db.count(frequent_buckets)
        hashing.counters, hashing.bytes = buckets, -(-buckets // 8)
        hashing.detail = f"{frequent:,} of {buckets:,} buckets are frequent"

    def count_hopeful_pairs(positions: Sql, items: Sql, entry: Pass) -> Sql:
        values = {"positions": positions, "items": items, "bitmap": bitmap, "buckets": buckets}
        possible = entry.candidates or 0
        exact = possible <= _MOST_PAIRS_TESTED
        surviving = db.value(render("miners/pcy/surviving", **values)) if exact else possible * frequent // buckets
        entry.pruned = possible - surviving
        entry.detail = f"the bitmap saved {'' if exact else 'about '}{entry.pruned:,} of {possible:,} pairs"
        return render("miners/pcy/pair_counts", **values)

    return baskets.search(limits, log, count_hopeful_pairs)
