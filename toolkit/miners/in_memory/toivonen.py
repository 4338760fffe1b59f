"""Toivonen's algorithm: a sample's findings are the exact answer if nothing in their negative border is frequent.

Suppose that a sample of baskets of a, b and c gives a, b, c and ab. The border is ac and bc: the smallest sets that
were not found. If neither is frequent in all the baskets, nor is abc, and nothing was missed. Otherwise it goes again.
"""

import itertools
from fractions import Fraction

import numpy as np

from toolkit.common.progress import Log, Pass
from toolkit.db.quoting import nested
from toolkit.db.templates import render
from toolkit.kernels.rows import CountedSets, Rows
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_memory import arrow
from toolkit.miners.in_memory.local import MemoryBaskets
from toolkit.miners.in_memory.sample import mine_sample, safe_fraction, verify


def mine(
    baskets: MemoryBaskets, limits: Limits, log: Log, sample_fraction: Fraction | None = None, seed: int = 0
) -> Itemsets:
    random, fraction = np.random.default_rng(seed), sample_fraction or safe_fraction(limits)
    for number in itertools.count(1):
        sample = mine_sample(baskets, limits, fraction, random, log, f"round {number}: mine the sample")
        verified = verify(baskets, limits, sample, log, f"round {number}: count on all baskets")
        with log.step(f"round {number}: count the negative border") as entry:
            _count_border(baskets, limits, sample.findings.sets, verified, entry)
        if not entry.frequent:
            break
        fraction = min(Fraction(1), 2 * sample.fraction)  # at 1 the sample is everything, so this ends
    return baskets.itemsets(verified)


def _count_border(baskets: MemoryBaskets, limits: Limits, findings: Rows, verified: CountedSets, entry: Pass) -> None:
    """Record the border's size, and how many of its sets are frequent.

    A sparse catalogue's border holds millions of pairs, so those are not listed: the frequent items and
    pairs of all the baskets are counted, and the findings must have just as many.
    """
    wanted = baskets.item_limits(limits)
    totals, _ = baskets.tree(limits).search(wanted._replace(max_size=min(2, limits.max_size)))
    query = render(
        "miners/larger_border",
        itemsets=arrow.table(baskets.db, "findings", ids=arrow.lists(findings)),
        items=render("miners/counted_items", dictionary=baskets.vocabulary.dictionary, counts=baskets.item_counts),
        max_size=limits.max_size,
        targeted=baskets.vocabulary.targeted,
    )
    larger = arrow.fetch_sets(baskets.db, nested(query))
    missed = int(totals["sets"].sum() - (verified.sets.lengths() <= 2).sum())
    entry.frequent = missed + baskets.counted(larger).frequent(wanted.min_counts).sets.size
    entry.candidates = _small_border_size(baskets, limits, findings) + larger.size
    entry.detail = "a border set is frequent: go again" if entry.frequent else "no border set is frequent: exact"


def _small_border_size(baskets: MemoryBaskets, limits: Limits, findings: Rows) -> int:
    """The single items that were not found, and the pairs of found items that were not."""
    targets, lengths = baskets.item_limits(limits).targets, findings.lengths()
    leading = np.ones(baskets.vocabulary.ids, np.bool_) if targets is None else targets
    found = findings.frequencies(len(leading)) > 0
    items, others = (np.bincount(baskets.segment_of[flags]) for flags in (found, found & ~leading))
    pairs = (items @ (items - 1) - others @ (others - 1)) // 2 - (lengths == 2).sum()
    return int(leading[1:].sum() - (lengths == 1).sum() + (pairs if limits.max_size > 1 else 0))
