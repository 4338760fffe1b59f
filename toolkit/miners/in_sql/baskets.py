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
from toolkit.miners.contract import Histogram, Limits, SizeProfile
from toolkit.miners.in_sql.levelwise import Forecast, RisingSearch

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

    def count(self, sets: Sql) -> Sql:
        values = {"basket_items": self.basket_items, "dictionary": self.vocabulary.dictionary, "width": _WORDS}
        return self.db.scratch("counts", render("miners/in_sql/count_sets", sets=sets, **values))

    @cached_property
    def _banded(self) -> dict[str, Any]:
        """The tables and figures that the profile and the pairs are made from."""
        db, values = self.db, {"basket_items": self.basket_items, "dictionary": self.vocabulary.dictionary}
        query = render("miners/in_sql/basket_bands", largest=literal(bands.LARGEST), **values)
        values["basket_bands"] = db.scratch("basket_bands", query)
        values["band_counts"] = db.scratch("band_counts", render("miners/in_sql/band_counts", **values))
        totals = dict(db.rows(render("miners/in_sql/band_totals", **values)))
        used = max(totals, default=1)
        ordinary = bands.largest_ordinary([totals.get(band, 0) for band in range(1, used + 1)])
        figures = {"bands": used, "ordinary": ordinary, "giants": bands.LARGEST[used - 1] > ordinary}
        return values | figures | {"segments": len(self.sizes), "largest": literal(bands.LARGEST[:used])}

    def size_profile(self, min_counts: list[int]) -> SizeProfile:
        items = render("miners/in_sql/item_profiles", min_count=thresholds.in_sql(min_counts), **self._banded)
        return SizeProfile(nested(render("miners/in_sql/bands", **self._banded)), nested(items))

    def pairs(self, partners: int, min_confidence: float) -> Sql:
        values = {"partners": partners, "confidence": literal(min_confidence), "item_counts": self.item_counts}
        query = render("miners/in_sql/pairs", profile=self.size_profile([2]), **values, **self._banded)
        return self.db.scratch("pairs", query)

    def leading_counts(self, limits: Limits, k: int, overall: bool = False) -> list[Histogram]:
        with self.db.aside():
            return RisingSearch(self, limits, k, overall).leading_counts()

    def fitting_count(self, limits: Limits) -> int:
        lowest, k = min(limits.min_counts), min(limits.max_itemsets, _SMALL_RESULT) + 1
        [counts] = self.leading_counts(limits._replace(min_counts=[lowest] * len(self.sizes)), k, overall=True)
        return max(lowest, thresholds.kth_count(counts, k)) + 1
