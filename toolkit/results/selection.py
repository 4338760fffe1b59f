"""Which rows of a view to take, and in what order."""

from dataclasses import dataclass

from toolkit.db.database import Relation
from toolkit.db.quoting import Sql, commas, nested
from toolkit.db.templates import render
from toolkit.storage import views
from toolkit.storage.reader import StoredRun


@dataclass(frozen=True)
class Selection:
    order: Sql
    limit: int | None
    varied: bool = False
    conditions: tuple[Sql, ...] = ()
    spelling: views.Spelling = views.RULES

    @classmethod
    def of_rules(cls, best: bool, varied: bool, limit: int | None) -> "Selection":
        return cls(views.BEST_FIRST if best else Sql("lift DESC, count DESC, confidence DESC"), limit, varied)

    @property
    def full_order(self) -> Sql:
        return commas([self.order, self.spelling.keys])

    def chosen(self, rows: Sql) -> Sql:
        """The chosen rows, in item ids and in no order."""
        values = {"rows": self.spelling.of(rows), "spelled": self.spelling.columns, "order": self.full_order}
        return nested(render("results/select", **vars(self) | values))

    def listed(self, stored: StoredRun, view: str, rows: Sql) -> Relation:
        """The chosen rows in order, with the columns of a view."""
        query = views.VIEWS[view].shown(stored.traits, self.chosen(rows), self.full_order)
        return stored.db.relation(stored.runnable(query))
