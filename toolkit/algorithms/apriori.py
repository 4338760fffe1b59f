"""Apriori, in SQL: the level-wise search, and what surrounds it for targets, --top and runaway results."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from toolkit import thresholds
from toolkit.algorithms.levels import Outlook, Result, Runaway, Search
from toolkit.job import Found, Job, too_many
from toolkit.syntax import Sql
from toolkit.templates import render

_SMALL_RESULT = 5_000  # itemsets that SQL finds in a moment
_LONG_LEVEL = 4_000_000  # candidates


def run(job: Job) -> Found:
    return finish(*start(job), "apriori")


def start(job: Job) -> tuple[Search, list[int]]:
    """Count the items and the baskets. Returns the search to run, and the size of each segment."""
    db, settings = job.db, job.settings
    job.log.announce("counting items")
    basket_items = db.scratch("basket_items", render("apriori/basket_items", lines=job.baskets.lines))
    item_counts = db.scratch("item_counts", render("apriori/item_counts", basket_items=basket_items))
    sizes = job.baskets.sizes(db.value(Sql(f"SELECT count(DISTINCT basket) FROM {basket_items}")))
    rise = thresholds.Rise(settings.top, most=settings.most_with_ties) if settings.top else None
    return Search(job, basket_items, item_counts, job.log, watch=_runaway_check(job), rise=rise), sizes


def finish(search: Search, sizes: list[int], algorithm: str) -> Found:
    job, settings = search.job, search.job.settings
    itemsets, min_counts = _search(search, settings.min_counts(sizes))
    antecedents = None
    if settings.target and settings.keep == "all":
        with job.log.step("count antecedents"):
            query = render("itemsets/without_targets", itemsets=itemsets, dictionary=job.baskets.vocabulary.dictionary)
            antecedents = search.quietly(wanted=job.db.scratch("antecedents", query)).run(min_counts).itemsets
    return Found(algorithm, search.item_counts, itemsets, sizes, min_counts, antecedents)


def _search(search: Search, min_counts: list[int]) -> Result:
    settings, passes = search.job.settings, search.log.passes
    before = len(passes)
    with suppress(Runaway):
        return search.run(min_counts)
    if search.rise:  # the thresholds may just not have risen far enough yet: settle them first
        above = search.quietly(rise=search.rise._replace(above=True)).run(min_counts).min_counts
        del passes[before:]
        return _search(replace(search, rise=None), [max(2, count - (not search.rise.above)) for count in above])
    fitting = search.quietly(rise=thresholds.to_fit(min(settings.max_itemsets, _SMALL_RESULT)))
    fits = fitting.run([min(min_counts)] * len(min_counts)).min_counts[0]
    raise too_many(settings, settings.max_itemsets, fits)


def _runaway_check(job: Job) -> Callable[[Outlook], None]:
    """SQL would take minutes to pass the limit, so before its first long level the kernel counts ahead."""
    checked = False

    def watch(outlook: Outlook) -> None:
        nonlocal checked
        if not checked and outlook.itemsets + outlook.joined > _LONG_LEVEL and job.chunks_needed == 1:
            from toolkit.algorithms.arrays import refuse_runaway

            checked = True
            refuse_runaway(job)

    return watch
