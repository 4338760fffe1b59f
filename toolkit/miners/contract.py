"""What a miner is: a function `mine(baskets, limits, log, **options) -> Itemsets`.

It finds the itemsets that meet the limits, or raises `Overflow` if they are too many. Under targets it finds only
those that hold one. Settling the thresholds, refusing, and filtering for --keep are left to the driver.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from toolkit.baskets.encode import Vocabulary
from toolkit.common.options import NO_LIMIT
from toolkit.db.database import Database
from toolkit.db.quoting import Sql

Histogram = dict[int, int]  # count -> the number of itemsets that have it


class Limits(NamedTuple):
    min_counts: list[int]  # by segment
    max_size: int = NO_LIMIT
    max_itemsets: int = NO_LIMIT
    keep: str = "all"

    @property
    def can_condense(self) -> bool:
        """Whether --keep can be mined directly. Under a size limit every set of the largest size is closed."""
        return self.keep != "all" and self.max_size == NO_LIMIT


class Itemsets(NamedTuple):
    table: Sql  # (segment_id, ids, key, count), and `maximal` if `condensed`
    size: int
    condensed: bool = False  # they are already just those that --keep asks for
    complete: bool = True  # none can be missing
    estimator: Callable[[Sql], Sql] | None = None  # if the counts are estimates: `Baskets.count` by the same sample


class SizeProfile(NamedTuple):
    """How the items are spread over baskets of different sizes. Each list has an element for each band."""

    bands: Sql  # (segment_id, band_sizes, band_baskets, band_weights)
    items: Sql  # (id, band_counts)


class Baskets(Protocol):
    """Encoded baskets, wherever they are: in SQL, in memory, on disk or on Spark."""

    db: Database
    vocabulary: Vocabulary
    sizes: list[int]  # the baskets of each segment

    @property
    def item_counts(self) -> Sql:
        """A table of (id, count), for every item."""

    def count(self, sets: Sql) -> Sql:
        """For a table of sorted lists `ids`, a table of (ids, key, count): the baskets that hold each."""

    def size_profile(self, min_counts: list[int]) -> SizeProfile:
        """The profile of the items that meet the thresholds."""

    def pairs(self, partners: int, min_confidence: float) -> Sql:
        """A table of (id, partner_id, rank, count, expected_count, evidence), with three kinds of rows.

        Each item has its strongest `partners`, by rank. Its other significant partners that meet the confidence have
        no rank. Nor have the pairs that meet significantly less than expected, each given once, lower id first.
        """

    def leading_counts(self, limits: Limits, k: int) -> list[Histogram]:
        """For each segment, the counts of its k most frequent itemsets of two or more items.

        Baskets that are held in chunks give those of some frequent itemsets, so the true ones may be higher.
        """

    def fitting_count(self, limits: Limits) -> int:
        """One threshold for all segments, at which the itemsets are within the limits."""
