"""Savasere, Omiecinski and Navathe's two passes: mine each chunk, then count what any of them found.

A set that falls short of its share of the threshold in every chunk falls short of the whole. For a count of 4 in two
equal chunks, each is mined at 2. A set with 3 and 0 is a candidate that pass 2 drops; one with 1 and 1 is never seen.

The chunks may be in memory, on disk or on Spark's executors.
"""

import time
from functools import partial

from toolkit.common.errors import Overflow
from toolkit.common.progress import Log, Pass
from toolkit.kernels import lcm
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.limits import ItemLimits
from toolkit.kernels.rows import CountedSets, Rows, concatenate
from toolkit.kernels.runtime import Array, Workers
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_memory.chunked import FEWEST_CANDIDATES, ChunkedBaskets, unique

_SAFE_COUNT = 25  # a chunk's threshold under this lets in many sets by chance

Candidates = tuple[Rows, list[Pass]]  # of some chunks, with a pass for each


def mine(baskets: ChunkedBaskets, limits: Limits, log: Log, chunks: int | None = None, seed: int = 0) -> Itemsets:
    """Chunks so small that their findings run away are merged, as far as memory allows. The baskets hold the seed."""
    wanted = baskets.item_limits(limits)
    items = baskets.frequent_items(wanted)
    fewest = baskets.fewest_chunks(items)
    chunks = chunks or min(baskets.usual_chunks, min(limits.min_counts) // _SAFE_COUNT)
    chunks = max(fewest, min(chunks, baskets.most_chunks))
    while chunks > 1:
        try:
            return baskets.itemsets(_two_passes(baskets, wanted, chunks, log))
        except Overflow:
            if chunks == fewest:
                raise Overflow("candidates") from None
        log.passes.append(
            Pass("merge chunks", detail=f"{chunks:,} chunks are so small that nearly everything is frequent")
        )
        chunks = max(fewest, chunks // 4)
    with log.step("pass 1: mine chunk 1 of 1") as entry:
        found = baskets.on_one_chunk(partial(_mine_whole, wanted, limits, baskets.workers), items)
        entry.frequent, entry.detail = found.sets.size, "all the baskets, so these counts need no second pass"
    return baskets.itemsets(found)


def _two_passes(baskets: ChunkedBaskets, limits: ItemLimits, chunks: int, log: Log) -> CountedSets:
    log.announce(f"pass 1: mine {chunks:,} chunks")
    limits = limits._replace(max_itemsets=max(limits.max_itemsets, FEWEST_CANDIDATES))
    step = partial(_mine_chunk, limits, baskets.frequencies, sum(baskets.sizes), baskets.workers)
    candidates, passes = baskets.fold(
        step, partial(_union, limits, baskets.workers), baskets.frequent_items(limits), chunks
    )
    for number, entry in enumerate(passes, 1):
        entry.step = f"pass 1: mine chunk {number} of {chunks}"
        log.passes.append(entry)
    with log.step("pass 2: count the candidates") as entry:
        found = baskets.counted(candidates).frequent(limits.min_counts)
        entry.candidates, entry.frequent = candidates.size, found.sets.size
        entry.bytes = candidates.starts.nbytes + candidates.items.nbytes
        entry.detail = f"{entry.candidates - entry.frequent:,} false candidates from {chunks:,} chunks"
    return found


def _mine_chunk(limits: ItemLimits, frequencies: Array, all_baskets: int, workers: Workers, chunk: Rows) -> Candidates:
    began, local = time.perf_counter(), limits.for_chunk(frequencies, chunk.size, all_baskets)
    sets = TreeMiner(chunk, local, workers).mine(local).sets
    detail = f"{chunk.size:,} baskets, at a count of {local.min_counts.min():,}"
    return sets, [Pass("", frequent=sets.size, seconds=time.perf_counter() - began, detail=detail)]


def _union(limits: ItemLimits, workers: Workers, some: Candidates, others: Candidates) -> Candidates:
    sets = workers.one(unique, concatenate([some[0], others[0]]), len(limits.min_counts))
    if sets.size > limits.max_itemsets:
        raise Overflow
    return sets, some[1] + others[1]


def _mine_whole(wanted: ItemLimits, limits: Limits, workers: Workers, whole: Rows) -> CountedSets:
    if limits.can_condense:
        return lcm.mine(whole, wanted, limits.keep == "maximal", workers)
    return TreeMiner(whole, wanted, workers).mine(wanted)
