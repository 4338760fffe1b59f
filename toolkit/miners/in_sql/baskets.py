"""Baskets that stay in the database."""

from collections.abc import Callable

from toolkit.baskets.encode import Lines
from toolkit.common.progress import Log
from toolkit.db.database import Database
from toolkit.db.quoting import Sql
from toolkit.db.templates import render
from toolkit.miners import thresholds
from toolkit.miners.contract import Histogram, Limits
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

    def leading_counts(self, limits: Limits, k: int, overall: bool = False) -> list[Histogram]:
        with self.db.aside():
            return RisingSearch(self, limits, k, overall).leading_counts()

    def fitting_count(self, limits: Limits) -> int:
        lowest, k = min(limits.min_counts), min(limits.max_itemsets, _SMALL_RESULT) + 1
        [counts] = self.leading_counts(limits._replace(min_counts=[lowest] * len(self.sizes)), k, overall=True)
        return max(lowest, thresholds.kth_count(counts, k)) + 1
