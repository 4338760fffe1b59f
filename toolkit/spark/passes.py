"""SON's two passes as Spark jobs. A chunk is one piece or several, mined by one task."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from toolkit.algorithms import son
from toolkit.algorithms.arrays import Plan
from toolkit.errors import TooManyItemsets
from toolkit.job import Found, too_many
from toolkit.kernels import condensed
from toolkit.kernels.goal import Overflow
from toolkit.kernels.growth import Forest
from toolkit.kernels.rows import Itemsets, Rows
from toolkit.memory import BYTES_PER_LINE
from toolkit.settings import Settings
from toolkit.spark import parcels, pieces
from toolkit.spark.census import Spread
from toolkit.spark.cluster import regrouped

_NO_SETS = Itemsets(Rows(np.zeros(1, np.int64), np.empty(0, np.int32)), np.empty(0, np.int64))


def run(spread: Spread) -> Found:
    job, plan = spread.job, spread.reader.plan
    itemsets = _search(spread)
    plan.note_items(spread.counting)
    return plan.outcome(job, "son", itemsets, partial(_count, spread))


def _search(spread: Spread) -> Itemsets:
    """With as many chunks as keep the cluster busy and their thresholds safe; with fewer if they overflow."""
    job = spread.job
    top, wanted = job.settings.top, job.settings.chunks
    while True:
        chunks = _chunk_count(spread, wanted)
        try:
            if top and chunks > 1:
                _find_floor(spread, chunks, top)
                chunks, top = _chunk_count(spread, wanted), None  # a floor holds for any chunks
            return _two_passes(spread, chunks) if chunks > 1 else _one_pass(spread)
        except Overflow:
            if chunks <= _fewest_chunks(spread):
                refusal, plan = _refusal(spread, chunks), spread.reader.plan
                if not job.settings.by_default:
                    raise refusal from None
                plan.set_thresholds(np.maximum(plan.min_counts, refusal.min_count).tolist())
                plan.floor = plan.min_counts
                continue
            wanted = son.fewer_chunks(job.log, chunks)


def _fewest_chunks(spread: Spread) -> int:
    """What memory allows. A chunk holds only the items that are frequent in the whole."""
    plan = spread.reader.plan
    lines = int(plan.frequencies[plan.goal.order(plan.frequencies)].sum()) + plan.baskets
    room = min(spread.memory // BYTES_PER_LINE, 2**30)
    return -(-spread.pieces // max(1, room * spread.pieces // lines))


def _chunk_count(spread: Spread, wanted: int | None) -> int:
    wanted = wanted or son.safe_chunks(spread.reader.plan, spread.cluster.slots)
    return max(_fewest_chunks(spread), min(wanted, spread.pieces))


def _find_floor(spread: Spread, chunks: int, top: int) -> None:
    plan = spread.reader.plan
    with spread.job.log.step("find the threshold") as entry:
        best = _on_one_chunk(spread, chunks, partial(son.leaders, plan, top))
        son.raise_to_top(plan, _count(spread, best), top)
        entry.candidates = best.size
        entry.detail = f"--top {top} is a count of at least {min(plan.min_counts):,}"


def _two_passes(spread: Spread, chunks: int) -> Itemsets:
    job, plan = spread.job, spread.reader.plan
    with job.log.step(f"pass 1: mine {chunks:,} chunks") as entry:
        candidates = _on_chunks(spread, chunks, partial(son.mine_chunk, plan), partial(son.union, plan))
        baskets = plan.baskets // chunks
        lowest = son.chunk_goal(plan, baskets).min_counts.min()
        entry.frequent = candidates.size
        entry.detail = f"about {baskets:,} baskets each, at a count of {lowest:,}"
    with job.log.step("pass 2: count the candidates") as entry:
        entry.bytes = candidates.starts.nbytes + candidates.items.nbytes
        itemsets = son.sift(plan, _count(spread, candidates), chunks, entry)
    if job.settings.top:
        son.raise_to_top(plan, itemsets, job.settings.top)
    return plan.frequent(itemsets)


def _one_pass(spread: Spread) -> Itemsets:
    plan = spread.reader.plan
    with spread.job.log.step("pass 1: mine 1 chunk") as entry:
        itemsets, min_counts = _on_chunks(spread, 1, partial(_mine_whole, plan, spread.job.settings))
        plan.set_thresholds(min_counts)
        if itemsets is None:
            raise Overflow
        entry.frequent = itemsets.sets.size
        entry.detail = f"all {plan.baskets:,} baskets fit one task, so its counts need no second pass"
    return itemsets


def _mine_whole(plan: Plan, settings: Settings, whole: Rows) -> tuple[Itemsets | None, list[int]]:
    """On an executor: the itemsets, or None if they are too many; and the thresholds."""
    forest = Forest(whole, plan.goal, plan.crew)
    if settings.top:
        plan.set_thresholds(plan.top_counts(plan.kth_counts(forest), settings.top))
    try:
        if not settings.condenses:
            return forest.mine(plan.goal), plan.min_counts
        del forest
        return condensed.mine(whole, plan.goal, settings.keep == "maximal", plan.crew), plan.min_counts
    except Overflow:
        return None, plan.min_counts


def _refusal(spread: Spread, chunks: int) -> TooManyItemsets:
    job, plan = spread.job, spread.reader.plan
    job.log.announce("finding a threshold that fits")
    if chunks == 1:
        plan.set_thresholds([min(plan.min_counts)] * len(plan.sizes))  # one count is named for all segments
        return too_many(job.settings, plan.goal.limit, _on_chunks(spread, 1, plan.roomy_count))
    fits = _on_one_chunk(spread, chunks, partial(son.count_that_fits, plan))
    return too_many(job.settings, plan.goal.limit, fits, "candidates")


def _count(spread: Spread, sets: Rows) -> Itemsets:
    if not sets.size:
        return _NO_SETS
    return Itemsets(sets, _fold(spread, spread.parcels, spread.pieces, spread.reader.count, sets, np.add))


def _on_chunks(spread: Spread, chunks: int, step: Callable[[Rows], Any], merge: parcels.Merge | None = None) -> Any:
    frame = spread.parcels
    if chunks < spread.pieces:
        frame = regrouped(frame, chunks) if chunks > 1 else frame.coalesce(1)
    return _fold(spread, frame, chunks, spread.reader.mine, step, merge)


def _on_one_chunk(spread: Spread, chunks: int, step: Callable[[Rows], Any]) -> Any:
    marks = spread.reader.marks
    fullest = max(marks, key=marks.__getitem__)
    frame = regrouped(spread.parcels.where(F.col("key") % chunks == fullest % chunks), 1)
    return _fold(spread, frame, 1, spread.reader.mine, step, None, whole=False)


def _fold(
    spread: Spread,
    frame: DataFrame,
    count: int,
    task: Callable[..., pieces.Share | None],
    argument: object,
    merge: parcels.Merge | None,
    whole: bool = True,
) -> Any:
    """The tasks' values merged, once it is sure that every basket had its part in them."""
    share = spread.cluster.fold(frame, count, partial(task, argument), merge and partial(pieces.joined, merge))
    if share is None or (whole and share.baskets != spread.reader.plan.baskets):
        raise pieces.changed_source()
    return share.value
