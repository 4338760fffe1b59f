"""Which rows of a view to take, and in what order."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from toolkit.common.errors import ToolkitError, UsageError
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
    narrowed: Mapping[str, object] = field(
        default_factory=dict
    )  # for the view's template, which then derives fewer rows

    @classmethod
    def of_rules(cls, best: bool, varied: bool, limit: int | None) -> "Selection":
        return cls(views.BEST_FIRST if best else Sql("lift DESC, count DESC, confidence DESC"), limit, varied)

    @classmethod
    def of_pairs(cls, avoided: bool, limit: int | None) -> "Selection":
        if avoided:
            return cls(Sql("evidence DESC"), limit, spelling=views.SETS)
        return cls(Sql("segment_id ASC, own_count DESC"), limit, spelling=views.PARTNERS)

    def by_category(self, stored: StoredRun, across: bool, within: bool) -> "Selection":
        """Only the rows whose sides share no category, or only those that share one; or all, if neither is asked."""
        if across and within:
            raise UsageError("Give --across or --within, not both.")
        if not across and not within:
            return self
        if "category" not in stored.traits.attributes:
            raise ToolkitError(f"{'--across' if across else '--within'} needs categories. Mine again with --category.")
        return replace(self, conditions=(*self.conditions, Sql("NOT same_category" if across else "same_category")))

    @property
    def full_order(self) -> Sql:
        return commas([self.order, self.spelling.keys])

    def chosen(self, stored: StoredRun, rows: Sql) -> Sql:
        """The chosen rows, in item ids and in no order."""
        values = {
            "rows": self.spelling.of(rows, stored.traits),
            "spelled": self.spelling.columns,
            "order": self.full_order,
        }
        return nested(render("results/select", **vars(self) | values))

    def query(self, stored: StoredRun, view: str, rows: Sql) -> Sql:
        """The chosen rows in order, with the columns of a view."""
        return stored.runnable(views.VIEWS[view].shown(stored.traits, self.chosen(stored, rows), self.full_order))
