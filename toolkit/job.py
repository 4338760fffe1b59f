"""The contract of all algorithms: a `Job` in, a `Found` out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from toolkit.baskets import Baskets
from toolkit.database import Database
from toolkit.errors import TooManyItemsets
from toolkit.memory import BYTES_PER_ITEMSET, Budget
from toolkit.progress import Listener, Progress
from toolkit.settings import Settings
from toolkit.syntax import Sql


@dataclass
class Pass:
    """One row of the `passes` view."""

    step: str
    size: int | None = None
    candidates: int | None = None
    pruned: int | None = None
    frequent: int | None = None
    seconds: float = 0.0
    counters: int | None = None
    bytes: int | None = None
    detail: str | None = None


@dataclass
class Log:
    """The passes so far. Each is announced to the listener as it starts."""

    listener: Listener
    passes: list[Pass] = field(default_factory=list)
    _current: str = ""

    @contextmanager
    def step(self, name: str, size: int | None = None) -> Iterator[Pass]:
        self.announce(name)
        entry, began = Pass(name, size), time.perf_counter()
        yield entry
        entry.seconds = time.perf_counter() - began
        self.passes.append(entry)

    def announce(self, name: str) -> None:
        self._current = name
        self.listener(Progress(name))

    def advance(self, share: float) -> None:
        self.listener(Progress(self._current, share))


@dataclass(frozen=True)
class Job:
    db: Database
    baskets: Baskets
    settings: Settings
    log: Log
    budget: Budget | None = None  # None: memory is no concern

    @property
    def chunks_needed(self) -> int:
        return self.budget.chunks(self.baskets.survey.rows) if self.budget else 1


@dataclass(frozen=True)
class Found:
    algorithm: str
    item_counts: Sql  # (id, count), for every item
    itemsets: Sql  # (segment_id, ids, count), and `maximal` if `condensed`
    sizes: list[int]  # baskets, by segment
    min_counts: list[int]  # by segment
    antecedents: Sql | None = None  # (ids, count): with targets, the itemsets' parts that hold none
    condensed: bool = False  # the itemsets are already just those that --keep asks for
    complete: bool = True  # no itemset can be missing
    reason: str | None = None  # why `auto` chose this algorithm


def most_itemsets(settings: Settings, budget: Budget | None) -> int:
    """How many itemsets a search may hold in arrays."""
    return min(settings.max_itemsets, budget.arrays // BYTES_PER_ITEMSET) if budget else settings.max_itemsets


def too_many(settings: Settings, limit: int, fits: int, what: str = "itemsets") -> TooManyItemsets:
    """The refusal of a runaway result. `fits` is a count threshold at which it is within `limit`."""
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
