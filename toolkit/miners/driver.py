"""Runs a miner: settles the thresholds, mines, and names a threshold that fits if the result is too large."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from toolkit.baskets.encode import RowCounts
from toolkit.baskets.joins import Join
from toolkit.common.errors import Overflow, TooManyItemsets
from toolkit.common.options import NO_LIMIT
from toolkit.common.progress import Log
from toolkit.db.quoting import Sql, nested
from toolkit.db.templates import render
from toolkit.miners import thresholds
from toolkit.miners.contract import Baskets, Histogram, Itemsets, Limits, SizeProfile
from toolkit.miners.registry import MINERS
from toolkit.miners.settings import MOST_WITH_TIES, Settings


@dataclass(frozen=True)
class Findings:
    algorithm: str
    baskets: Baskets
    min_counts: list[int]  # by segment
    above_ties: list[bool]  # by segment: whether ties were left out
    itemsets: Itemsets
    antecedents: Sql | None  # (ids, key, count): under targets, the itemsets' parts that hold none
    profile: SizeProfile
    pairs: Sql | None
    repeats: Sql | None = None  # (key, repeats): under --customer, a set's baskets beyond one for each customer


class Run(NamedTuple):
    """All that is stored of a run, besides its settings."""

    source: str
    source_table: str | None
    counts: RowCounts
    findings: Findings
    reason: str | None = None  # why `auto` chose the algorithm
    sample: Sql | None = None
    joins: Sequence[Join] = ()
    names: Sql | None = None  # (item, label, category)
    values: Sql | None = None  # (id, total)
    fingerprint: str | None = None  # of the source table
    recomputed: dict[str, Sql] | None = None  # for a script: the SQL of whatever is stored that depends on the data


def search(baskets: Baskets, algorithm: str, settings: Settings, log: Log, max_itemsets: int) -> Findings:
    """Mine the baskets. A bare run is never refused: it goes on at the threshold that fits."""
    miner, db = MINERS[algorithm], baskets.db
    options = {option: value for option in miner.options if (value := getattr(settings, option)) is not None}
    mine = partial(miner.load(), baskets, log=log, **options)
    limits = Limits(settings.min_counts(baskets.sizes), settings.max_size or NO_LIMIT, max_itemsets, settings.keep)
    ties: set[tuple[int, int]] = set()  # the (segment, count) of those that are left out

    def raised_to_top(leading: list[Histogram], top: int) -> Limits:
        min_counts = []
        for segment, (floor, counts) in enumerate(zip(limits.min_counts, leading, strict=True)):
            count = max(floor, thresholds.kth_count(counts, top))
            if settings.bare and thresholds.kth_count(counts, MOST_WITH_TIES + 1) == count:
                ties.add((segment, count))
                count += 1
            min_counts.append(count)
        return limits._replace(min_counts=min_counts)

    pairs = None
    if settings.partners:
        with log.step("find partners", 2) as entry:
            lenient = float(settings.min_confidence) * (1 - 1e-9)  # the views apply it exactly
            pairs = baskets.pairs(settings.partners, lenient)
            entry.frequent = db.count(pairs)
    if top := settings.top:
        with log.step("find the threshold") as entry:
            # Pairs are itemsets, so the search can start at the count of the K-th.
            if pairs and not settings.target and limits.max_size > 1:
                floors = dict(
                    db.rows(render("miners/kth_pair", pairs=pairs, dictionary=baskets.vocabulary.dictionary, k=top))
                )
                limits = limits._replace(
                    min_counts=[max(count, floors.get(at, 0)) for at, count in enumerate(limits.min_counts)]
                )
            limits = raised_to_top(baskets.leading_counts(limits, MOST_WITH_TIES + 1 if settings.bare else top), top)
            entry.detail = f"--top {top} is a count of {min(limits.min_counts):,}"
    while True:
        try:
            itemsets = mine(limits)
            if top and miner.baskets == "chunks":  # which gave only a floor
                limits = raised_to_top(thresholds.histograms(db, itemsets.table, len(baskets.sizes)), top)
                frequent = thresholds.frequent(itemsets.table, limits.min_counts)
                itemsets = itemsets._replace(table=frequent, size=db.count(frequent))
            if itemsets.size > max_itemsets:
                raise Overflow
            break
        except Overflow as overflow:
            log.announce("finding a threshold that fits")
            fits = baskets.fitting_count(limits)
            if not settings.bare or settings.show_sql:
                raise refusal(settings, max_itemsets, fits, str(overflow)) from None
        limits = limits._replace(min_counts=[max(count, fits) for count in limits.min_counts])
    antecedents = None
    if settings.target and settings.keep == "all":
        with log.step("count antecedents"):
            parts = render("miners/without_targets", itemsets=itemsets.table, dictionary=baskets.vocabulary.dictionary)
            antecedents = (itemsets.estimator or baskets.count)(nested(parts))
    log.announce("counting items by basket size")
    profile = baskets.size_profile(limits.min_counts)
    above_ties = [(segment, count - 1) in ties for segment, count in enumerate(limits.min_counts)]
    return Findings(algorithm, baskets, limits.min_counts, above_ties, itemsets, antecedents, profile, pairs)


def refusal(settings: Settings, limit: int, fits: int, what: str = "itemsets") -> TooManyItemsets:
    """The error for a result past `limit`, which it is within at a count of `fits`."""
    option = "--max-itemsets" if limit >= settings.max_itemsets else "--memory-limit"
    if settings.keep == "all":
        condense = "--keep closed or maximal, "
    else:
        condense = "" if settings.algorithm in ("auto", "fpgrowth") else "--algorithm fpgrowth, "
    small = (
        " In a small segment, a share or --top is a very low count." if settings.by and not settings.min_count else ""
    )
    return TooManyItemsets(
        f"There would be more than {limit:,} {what}.{small} --min-count {fits} fits.\n"
        f"Other ways out: {condense}--max-size, --target, or a higher {option}.",
        fits,
    )
