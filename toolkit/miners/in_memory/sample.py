"""Mines a random sample of the baskets at a lowered threshold, and then counts the findings on all of them.

For a count of 1,000, a third of the baskets are drawn and mined at 0.8 x 1,000 / 3 = 266. A set that is in exactly
1,000 baskets is expected 333 times there, so it is seldom missed; but it can be.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from toolkit.common.errors import Overflow
from toolkit.common.progress import Log
from toolkit.db.quoting import Sql
from toolkit.kernels.counting import SetCounter
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.rows import CountedSets, Rows, offsets
from toolkit.kernels.runtime import Array
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_memory import arrow
from toolkit.miners.in_memory.chunked import FEWEST_CANDIDATES
from toolkit.miners.in_memory.local import MemoryBaskets

_MARGIN = 0.8  # of the threshold's share, as in the textbook
# By default an itemset just at the threshold is expected this often in the sample, less a little.
# The margin is then 4.5 standard deviations wide.
_SAFE_COUNT = 500


class Sample(NamedTuple):
    fraction: Fraction
    rows: Rows
    shares: Array  # by item id: the share of its segment that was drawn
    findings: CountedSets

    def scaled(self, sets: Rows, counts: Array) -> CountedSets:
        """Counts in the sample, as estimates for all the baskets."""
        return CountedSets(sets, np.rint(counts / self.shares[sets.firsts()]).astype(np.int64))


def mine(
    baskets: MemoryBaskets,
    limits: Limits,
    log: Log,
    sample_fraction: Fraction | None = None,
    seed: int = 0,
    no_verify: bool = False,
) -> Itemsets:
    fraction = sample_fraction or safe_fraction(limits)
    sample = mine_sample(baskets, limits, fraction, np.random.default_rng(seed), log, "mine the sample")
    if not no_verify or sample.fraction == 1:
        found = verify(baskets, limits, sample, log, "count on all baskets")
        return baskets.itemsets(found)._replace(complete=sample.fraction == 1)

    def estimate(table: Sql) -> Sql:
        sets = arrow.fetch_sets(baskets.db, table)
        counts = SetCounter(sets, baskets.frequencies, baskets.workers).counts_in(sample.rows)
        return baskets.table(sample.scaled(sets, counts))

    found = sample.scaled(*sample.findings[:2]).frequent(baskets.item_limits(limits).min_counts)
    return baskets.itemsets(found)._replace(complete=False, estimator=estimate)


def safe_fraction(limits: Limits) -> Fraction:
    """The smallest fraction that is safe. If that is most of the baskets, all of them."""
    safe = Fraction(_SAFE_COUNT, _SAFE_COUNT + min(limits.min_counts))
    return safe if safe < 0.9 else Fraction(1)


def mine_sample(
    baskets: MemoryBaskets, limits: Limits, fraction: Fraction, random: np.random.Generator, log: Log, step: str
) -> Sample:
    """Draw and mine a sample. One so small that nearly everything in it is frequent is given up for a larger one."""
    wanted = baskets.item_limits(limits)
    while True:
        with log.step(step) as entry:
            rows, shares = _draw(baskets, fraction, random)
            lowered = np.where(
                shares < 1, np.maximum(1, np.floor(_MARGIN * shares * wanted.min_counts)), wanted.min_counts
            )
            # An item that is rare in all the baskets has been counted already, and needs no second look.
            min_counts = np.where(baskets.frequent_items(wanted), lowered, baskets.rows.size + 1).astype(np.int64)
            most = limits.max_itemsets if fraction == 1 else max(limits.max_itemsets, FEWEST_CANDIDATES)
            in_sample = wanted._replace(min_counts=min_counts, max_itemsets=most)
            entry.detail = f"{rows.size:,} of {baskets.rows.size:,} baskets, at a count of {int(lowered.min()):,}"
            try:
                findings = TreeMiner(rows, in_sample, baskets.workers).mine(in_sample)
            except Overflow:
                baskets.tree(limits).search(wanted)  # overflows too, unless the sample is to blame
                entry.detail += ": too many findings, so the sample grows"
                fraction = min(Fraction(1), 4 * fraction)
                continue
            entry.frequent = findings.sets.size
            return Sample(fraction, rows, shares, findings)


def _draw(baskets: MemoryBaskets, fraction: Fraction, random: np.random.Generator) -> tuple[Rows, Array]:
    """The same fraction of each segment's baskets; and by item id, the share that was drawn."""
    sizes = np.array(baskets.sizes)
    drawn = np.array([math.ceil(fraction * size) for size in baskets.sizes])
    chosen = [
        first + random.choice(size, count, replace=False)
        for first, size, count in zip(offsets(sizes), sizes, drawn, strict=False)
    ]
    return baskets.rows.take(np.sort(np.concatenate(chosen))), (drawn / sizes)[baskets.segment_of]


def verify(baskets: MemoryBaskets, limits: Limits, sample: Sample, log: Log, step: str) -> CountedSets:
    """The findings that are frequent in all the baskets, with their true counts."""
    with log.step(step) as entry:
        frequent = sample.findings
        if sample.fraction < 1:
            frequent = baskets.counted(frequent.sets).frequent(baskets.item_limits(limits).min_counts)
        entry.candidates, entry.frequent = sample.findings.sets.size, frequent.sets.size
        entry.detail = f"{entry.candidates - entry.frequent:,} false positives"
    return frequent
