"""Savasere, Omiecinski and Navathe's two passes: mine each chunk, then count what any of them found.

The steps that take a `Plan` need no database, and Spark's executors run them too.
"""

import math
from collections.abc import Sequence

import numpy as np

from toolkit.algorithms import chunks
from toolkit.algorithms.arrays import FEWEST_CANDIDATES, Arrays, Plan, crew_for, in_memory
from toolkit.job import Found, Job, Log, Pass, too_many
from toolkit.kernels.goal import Goal, Overflow
from toolkit.kernels.growth import Forest
from toolkit.kernels.rows import Itemsets, Rows, concatenate

_USUAL_CHUNKS = 4
_SAFE_COUNT = 25  # a chunk's threshold under this lets in many sets by chance


def run(job: Job) -> Found:
    return _from_disk(job) if job.chunks_needed > 1 else _in_memory(job)


def _in_memory(job: Job) -> Found:
    with in_memory(job) as arrays:
        count = job.settings.chunks or safe_chunks(arrays, _USUAL_CHUNKS)
        shuffled = np.random.default_rng(job.settings.seed or 0).permutation(arrays.baskets)
        while True:
            parts = [arrays.whole.take(np.sort(part)) for part in np.array_split(shuffled, count)]
            try:
                return arrays.found("son", two_passes(arrays, parts))
            except Overflow:
                arrays.forest.survey(arrays.goal)  # overflows too, unless the chunks are to blame
                count = fewer_chunks(job.log, count)


def _from_disk(job: Job) -> Found:
    crew, top = crew_for(job), job.settings.top
    job.log.announce("dealing baskets to chunks")
    with chunks.fitting(job, crew) as parts:
        with job.log.step("count items", 1) as entry:
            arrays = Arrays(job, parts, crew)
            entry.detail = f"in {len(parts):,} chunks on disk"
        try:
            if top:
                with job.log.step("find the threshold") as finding:
                    best = leaders(arrays, top, parts[0])
                    finding.candidates = best.size
                    raise_to_top(arrays, arrays.count(best), top)
            arrays.note_items(entry)
            itemsets = two_passes(arrays, parts)
        except Overflow:
            fits = count_that_fits(arrays, parts[0])
            raise too_many(job.settings, arrays.goal.limit, fits, "candidates") from None
        if top:
            raise_to_top(arrays, itemsets, top)
        return arrays.found("son", arrays.frequent(itemsets))


def two_passes(arrays: Arrays, parts: Sequence[Rows]) -> Itemsets:
    """A set that falls short of its share of the threshold in every chunk falls short of the whole."""
    log = arrays.job.log
    candidates = Rows(np.zeros(1, np.int64), np.empty(0, np.int32))
    for number in range(len(parts)):
        with log.step(f"pass 1: mine chunk {number + 1} of {len(parts)}") as entry:
            chunk = parts[number]
            local, lowest = mine_chunk(arrays, chunk), chunk_goal(arrays, chunk.size).min_counts.min()
            entry.frequent, entry.detail = local.size, f"{chunk.size:,} baskets, at a count of {lowest:,}"
            del chunk
            candidates = union(arrays, candidates, local)
    with log.step("pass 2: count the candidates") as entry:
        return sift(arrays, arrays.count(candidates, parts), len(parts), entry)


def safe_chunks(plan: Plan, wanted: int) -> int:
    """As many chunks as are wanted, if each then keeps a threshold that means something."""
    return max(1, min(wanted, min(plan.min_counts) // _SAFE_COUNT))


def fewer_chunks(log: Log, count: int) -> int:
    with log.step("merge chunks") as entry:
        entry.detail = f"{count:,} chunks are so small that nearly everything in them is frequent"
    return max(1, count // 4)


def chunk_goal(plan: Plan, baskets: int) -> Goal:
    goal = plan.goal.for_chunk(plan.frequencies, baskets, plan.baskets)
    return goal._replace(limit=max(goal.limit, FEWEST_CANDIDATES))


def mine_chunk(plan: Plan, chunk: Rows) -> Rows:
    goal = chunk_goal(plan, chunk.size)
    return Forest(chunk, goal, plan.crew).mine(goal).sets


def union(plan: Plan, some: Rows, others: Rows) -> Rows:
    candidates = plan.unique(concatenate([some, others]))
    if candidates.size > max(plan.goal.limit, FEWEST_CANDIDATES):
        raise Overflow
    return candidates


def sift(plan: Plan, counted: Itemsets, chunks: int, entry: Pass) -> Itemsets:
    """The candidates that are frequent in all the baskets."""
    itemsets = plan.frequent(counted)
    entry.candidates, entry.frequent = counted.sets.size, itemsets.sets.size
    entry.detail = f"{entry.candidates - entry.frequent:,} false candidates from {chunks:,} chunks"
    return itemsets


def leaders(plan: Plan, top: int, chunk: Rows) -> Rows:
    """A chunk's most frequent sets. The k-th true count of any sets is a floor for the k-th of all."""
    forest = Forest(chunk, plan.goal, plan.crew)
    local = np.array(plan.top_counts(plan.kth_counts(forest), 2 * top))[plan.segment_of]
    return forest.mine(plan.goal._replace(min_counts=local, limit=chunk_goal(plan, chunk.size).limit)).sets


def raise_to_top(plan: Plan, itemsets: Itemsets, top: int) -> None:
    plan.floor = plan.min_counts
    plan.set_thresholds(plan.top_counts(lambda k: itemsets.kth_counts(k, plan.segment_of, len(plan.sizes)), top))


def count_that_fits(plan: Plan, chunk: Rows) -> int:
    """The threshold to name in a refusal. Chunks are random, so what fits one with room to spare fits all."""
    local = plan.fitting_count(chunk, 2, min(plan.goal.limit, FEWEST_CANDIDATES) // 4)
    return max(math.ceil(local * plan.baskets / chunk.size), min(plan.min_counts) + 1)
