"""Baskets that stay in the database."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from toolkit.baskets.encode import Lines
from toolkit.common.progress import Log
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal, nested
from toolkit.db.templates import render
from toolkit.miners import bands, thresholds
from toolkit.miners.contract import Histogram, Itemsets, Limits, SizeProfile
from toolkit.miners.in_sql.levelwise import Forecast, LevelwiseSearch, PairCounter, RisingSearch, count_every_pair

_SMALL_RESULT = 5_000  # itemsets that SQL finds in a moment
_WORDS = 8  # to a row, when counting sets


class SqlBaskets:
    """`watch` is told of each level before it runs, and may end the search by raising."""

    def __init__(self, db: Database, lines: Lines, log: Log, watch: Callable[[Forecast], None]) -> None:
        self.db, self.vocabulary, self.watch = db, lines.vocabulary, watch
        log.announce("counting items")
        self.basket_items = db.scratch("basket_items", render("miners/in_sql/basket_items", lines=lines.table))
        self.item_counts = db.scratch(
            "item_counts", render("miners/in_sql/item_counts", basket_items=self.basket_items)
        )
        self.sizes = lines.segment_sizes or [db.value(render("miners/in_sql/baskets", basket_items=self.basket_items))]

    def search(self, limits: Limits, log: Log, count_pairs: PairCounter = count_every_pair) -> Itemsets:
        return LevelwiseSearch(self, limits, log, count_pairs).run()

    def threshold(self, min_counts: list[int]) -> Sql:
        return thresholds.in_sql(min_counts)

    def lowest_threshold(self, min_counts: list[int]) -> Sql:
        return literal(min(min_counts))

    def count(self, sets: Sql) -> Sql:
        values = {"basket_items": self.basket_items, "dictionary": self.vocabulary.dictionary, "width": _WORDS}
        return self.db.scratch("counts", render("miners/in_sql/count_sets", sets=sets, **values))

    @cached_property
    def _banded(self) -> dict[str, Any]:
        """The tables and figures that the profile and the pairs are made from."""
        db, values = self.db, {"basket_items": self.basket_items, "dictionary": self.vocabulary.dictionary}
        db.heading("Count the items by basket size")
        query = render("miners/in_sql/basket_bands", largest=literal(bands.LARGEST), **values)
        values["basket_bands"] = db.scratch("basket_bands", query)
        values["band_counts"] = db.scratch("band_counts", render("miners/in_sql/band_counts", **values))
        largest = db.figure("band_sizes", render("miners/in_sql/band_sizes", largest=literal(bands.LARGEST), **values))
        return values | {"largest": largest}

    def size_profile(self, min_counts: list[int]) -> SizeProfile:
        return self._profile(self.threshold(min_counts))

    def _profile(self, min_count: Sql) -> SizeProfile:
        items = render("miners/in_sql/item_profiles", min_count=min_count, **self._banded)
        return SizeProfile(
            nested(render("miners/in_sql/bands", segments=self.vocabulary.segments, **self._banded)), nested(items)
        )

    def pairs(self, partners: int, min_confidence: float) -> Sql:
        db, profile = self.db, self._profile(Sql("2"))
        db.heading("Find each item's partners")
        giant = {"sizes": literal(bands.LARGEST), "size": bands.GIANT_SIZE, "ratio": bands.GIANT_RATIO}
        ordinary = db.figure("ordinary", render("miners/in_sql/largest_ordinary", **giant, **self._banded))
        giants = db.script is not None or db.value(Sql(f"SELECT {self._banded['largest']}[-1] > {ordinary}"))
        values = {"partners": partners, "confidence": literal(min_confidence), "item_counts": self.item_counts}
        query = render(
            "miners/in_sql/pairs", profile=profile, ordinary=ordinary, giants=giants, **values, **self._banded
        )
        return db.scratch("pairs", query)

    def leading_counts(self, limits: Limits, k: int, overall: bool = False) -> list[Histogram]:
        with self.db.aside():
            return RisingSearch(self, limits, k, overall).leading_counts()

    def fitting_count(self, limits: Limits) -> int:
        lowest, k = min(limits.min_counts), min(limits.max_itemsets, _SMALL_RESULT) + 1
        [counts] = self.leading_counts(limits._replace(min_counts=[lowest] * len(self.sizes)), k, overall=True)
        return max(lowest, thresholds.kth_count(counts, k)) + 1
