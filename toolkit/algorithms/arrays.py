"""What the algorithms that run in the kernels share: the baskets, the goal, the counter and the way back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import numpy as np

from toolkit.algorithms import chunks, transfer
from toolkit.baskets import Vocabulary
from toolkit.database import Database
from toolkit.errors import ToolkitError, TooManyItemsets
from toolkit.job import Found, Job, Log, Pass, most_itemsets, too_many
from toolkit.kernels.counting import Counter
from toolkit.kernels.goal import Goal, Overflow
from toolkit.kernels.growth import Forest
from toolkit.kernels.rows import Itemsets, Rows
from toolkit.kernels.runtime import Array, Crew
from toolkit.kernels.tree import distinct
from toolkit.memory import BYTES_PER_LINE
from toolkit.syntax import Sql

_ROOMY_RESULT = 1_000_000  # the threshold named in a refusal gives at most this many itemsets
FEWEST_CANDIDATES = 1_000_000  # that a sample or chunk may yield, however low the limit on the result


class Plan:
    """What is known of all the baskets, and what is asked of them. It holds neither them nor the database."""

    def __init__(self, job: Job, frequencies: Array, baskets: int, crew: Crew) -> None:
        settings = job.settings
        self.frequencies, self.baskets, self.crew = frequencies, baskets, crew
        self.segment_of, targets = item_facts(job.db, job.baskets.vocabulary, bool(settings.target))
        self.sizes, self.keep = job.baskets.sizes(baskets), settings.keep
        self.goal = Goal(np.empty(0), settings.largest, most_itemsets(settings, job.budget), targets)
        self.set_thresholds(settings.min_counts(self.sizes))
        self.top, self.most_with_ties, self.floor = settings.top or 0, settings.most_with_ties, self.min_counts

    def set_thresholds(self, min_counts: list[int]) -> None:
        self.min_counts = min_counts
        self.goal = self.goal._replace(min_counts=np.array(min_counts, np.int64)[self.segment_of])

    def note_items(self, entry: Pass) -> None:
        entry.candidates, entry.frequent = len(self.frequencies) - 1, len(self.goal.order(self.frequencies))

    def top_counts(self, kth_counts: Callable[[int], Array], k: int) -> list[int]:
        """For each segment, the threshold that `--top k` amounts to, given a way to find its k-th count."""
        above_ties = kth_counts(self.most_with_ties * k // self.top + 1) + 1 if self.most_with_ties else 0
        return np.maximum(np.maximum(kth_counts(k), above_ties), self.floor).tolist()

    def kth_counts(self, forest: Forest) -> Callable[[int], Array]:
        return lambda k: forest.kth_counts(self.goal, k, self.segment_of, len(self.sizes), skip_singles=True)

    def fitting_count(self, baskets: Rows, min_count: int, most: int) -> int:
        """The lowest threshold, from `min_count` up, at which these baskets have at most `most` itemsets."""
        goal = self.goal._replace(min_counts=np.full_like(self.goal.min_counts, min_count))
        together = np.zeros_like(self.segment_of)
        kth = Forest(baskets, goal, self.crew).kth_counts(goal, most + 1, together, 1, skip_singles=False)
        return max(min_count, int(kth[0]) + 1)

    def roomy_count(self, whole: Rows) -> int:
        """The threshold to name in a refusal, given all the baskets."""
        return self.fitting_count(whole, min(self.min_counts), min(self.goal.limit, _ROOMY_RESULT))

    def frequent(self, itemsets: Itemsets) -> Itemsets:
        return itemsets.where(itemsets.counts >= self.goal.min_counts[itemsets.sets.firsts()])

    def unique(self, sets: Rows) -> Rows:
        """Each non-empty set once."""
        return sets.take(self.crew.one(distinct, sets, np.arange(len(self.frequencies), dtype=np.int32))[0])

    def antecedents(self, itemsets: Itemsets) -> Rows | None:
        """Under targets, the itemsets' parts that hold none: rules need their counts too."""
        if self.goal.targets is None or self.keep != "all":
            return None
        return self.unique(itemsets.sets.only(~self.goal.targets))

    def frequency_table(self, db: Database) -> Sql:
        ids, counts = transfer.to_arrow(np.arange(len(self.frequencies))), transfer.to_arrow(self.frequencies)
        return transfer.table(db, "item_counts", id=ids, count=counts)

    def outcome(
        self,
        job: Job,
        algorithm: str,
        itemsets: Itemsets,
        count: Callable[[Rows], Itemsets],
        antecedents: Itemsets | None = None,
    ) -> Found:
        """The itemsets as tables, unless they are too many. `count` counts sets in all the baskets."""
        if itemsets.sets.size > self.goal.limit:
            fits = int(np.sort(itemsets.counts)[-self.goal.limit - 1]) + 1
            raise too_many(job.settings, self.goal.limit, max(fits, *self.min_counts))
        if antecedents is None and (sets := self.antecedents(itemsets)) is not None:
            with job.log.step("count antecedents") as entry:
                antecedents, entry.candidates = count(sets), sets.size
        return Found(
            algorithm,
            self.frequency_table(job.db),
            transfer.itemsets_table(job.db, itemsets, self.segment_of if len(self.sizes) > 1 else None),
            self.sizes,
            self.min_counts,
            antecedents and transfer.itemsets_table(job.db, antecedents, None),
            condensed=itemsets.maximal is not None,
        )


class Arrays(Plan):
    """A job's baskets in chunks, with their items counted and the thresholds settled."""

    def __init__(self, job: Job, parts: Sequence[Rows], crew: Crew) -> None:
        self.job, self.chunks = job, parts
        frequencies, baskets = np.zeros(job.baskets.vocabulary.ids, np.int64), 0
        for chunk in parts:
            frequencies += chunk.frequencies(len(frequencies))
            baskets += chunk.size
        super().__init__(job, frequencies, baskets, crew)

    @property
    def whole(self) -> Rows:
        [baskets] = self.chunks
        return baskets

    @cached_property
    def forest(self) -> Forest:
        with self.job.log.step("build the FP-tree") as entry:
            forest = Forest(self.whole, self.goal, self.crew)
            entry.counters, entry.bytes = (
                len(forest.tree.links),
                sum(part.nbytes for part in (*forest.tree.cells, forest.tree.links)),
            )
            entry.detail = f"{entry.counters:,} nodes for {forest.tree.counts.sum():,} frequent items in baskets"
        return forest

    @cached_property
    def item_counts(self) -> Sql:
        return self.frequency_table(self.job.db)

    def refusal(self) -> TooManyItemsets:
        self.job.log.announce("finding a threshold that fits")
        return too_many(self.job.settings, self.goal.limit, self.roomy_count(self.whole))

    def count(self, sets: Rows, parts: Sequence[Rows] | None = None) -> Itemsets:
        """The sets with their counts in all chunks, or in those given."""
        counter = Counter(sets, self.frequencies, self.crew)
        for chunk in self.chunks if parts is None else parts:
            counter.add(chunk)
            del chunk
        return Itemsets(sets, counter.counts)

    def found(self, algorithm: str, itemsets: Itemsets, antecedents: Itemsets | None = None) -> Found:
        return self.outcome(self.job, algorithm, itemsets, self.count, antecedents)


def item_facts(db: Database, vocabulary: Vocabulary, targeted: bool) -> tuple[Array, Array | None]:
    """By item id: its segment and, if there are targets, whether it is one."""
    segment_of, targets = np.zeros(vocabulary.ids, np.int32), np.zeros(vocabulary.ids, np.bool_)
    if vocabulary.segments or targeted:
        query = Sql(f"SELECT id, segment_id, CAST(target AS INTEGER) FROM {vocabulary.dictionary}")
        ids, segments, flags = map(transfer.to_numpy, transfer.fetch(db, query))
        segment_of[ids], targets[ids] = segments, flags
    return segment_of, targets if targeted else None


def crew_for(job: Job) -> Crew:
    return Crew(job.settings.threads or job.db.setting("threads"), job.log.advance)


@contextmanager
def in_memory(job: Job) -> Iterator[Arrays]:
    """All the baskets at once, with --top turned into thresholds. An overflow inside becomes a refusal."""
    if job.chunks_needed > 1:
        raise ToolkitError(
            f"{job.settings.algorithm} needs about {job.baskets.survey.rows * BYTES_PER_LINE // 10**6:,} MB for "
            "these baskets, which is more than it may use. Use --algorithm auto or son, or allow more memory."
        )
    crew = crew_for(job)
    with job.log.step("count items", 1) as entry:
        arrays = Arrays(job, [chunks.whole(job, crew)], crew)
    if job.settings.top:
        forest = arrays.forest
        with job.log.step("find the threshold") as finding:
            arrays.set_thresholds(arrays.top_counts(arrays.kth_counts(forest), job.settings.top))
            finding.detail = f"--top {job.settings.top} is a count of {min(arrays.min_counts):,}"
    arrays.note_items(entry)
    try:
        yield arrays
    except Overflow:
        raise arrays.refusal() from None


def refuse_runaway(job: Job) -> None:
    """Raise the refusal now if the job has too many itemsets. They are counted, not listed."""
    with in_memory(replace(job, log=Log(job.log.listener))) as arrays:
        arrays.forest.survey(arrays.goal)
