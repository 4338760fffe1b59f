"""The definitions of the views.

They name stored tables bare, so that a file can be renamed or attached. None reads another, because
EXPORT DATABASE does not write views in an order that IMPORT could follow.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from toolkit import columns
from toolkit.syntax import Sql, commas, literal, name, nested
from toolkit.templates import render

COMMENTS = {
    "itemsets": "The frequent itemsets.",
    "closed_itemsets": "Frequent itemsets with no superset of the same count.",
    "maximal_itemsets": "Frequent itemsets with no frequent superset.",
    "negative_border": "Sets that are not frequent, while every immediate subset is.",
    "rules": "Association rules X => Y that meet the run's thresholds.",
    "rule_measures": "The rules, with their contingency tables and every measure.",
    "rule_quality": "The rules, with significance and redundancy.",
    "best_rules": "Rules that are significant and not redundant, strongest evidence first.",
    "items": "Every item, frequent or not.",
    "run": "What was mined, and how.",
    "passes": "What the algorithm did, pass by pass.",
}
BEST_FIRST = Sql("log_p_value ASC, confidence DESC")

ITEMSETS = Sql("_toolkit_itemsets")
_WITH_ANTECEDENTS = Sql("(SELECT ids, count FROM _toolkit_itemsets UNION ALL SELECT * FROM _toolkit_antecedents)")
_MAX_SIZE = Sql("(SELECT coalesce(max(max_size), 2147483647) FROM _toolkit_run)")


class Shape(NamedTuple):
    """All that the views' text depends on. Thresholds are read from the stored run instead."""

    segmented: bool
    targeted: bool
    keep: str
    complete: bool  # no itemset can be missing
    estimated: bool  # the counts are scaled up from a sample

    @property
    def has_antecedents(self) -> bool:
        return self.targeted and self.keep == "all"

    @property
    def counts(self) -> Sql:
        """Where a rule finds the count of any part of its itemset."""
        return _WITH_ANTECEDENTS if self.has_antecedents else ITEMSETS

    def refusal(self, view: str) -> str | None:
        """Why a view cannot be right for such a run, and how to mine so that it is."""
        of_rules, condensed = (
            "rule" in view,
            view in ("closed_itemsets", "maximal_itemsets", "negative_border"),
        )
        if self.keep != "all" and (of_rules or view == "negative_border"):
            return f"{view} needs all frequent itemsets. Mine again without --keep {self.keep}."
        if self.keep == "maximal" and view == "closed_itemsets":
            return f"{view} needs more than the maximal itemsets. Mine again with --keep closed."
        if self.targeted and view == "negative_border":
            return f"{view} needs all frequent itemsets. Mine again without --target."
        if not self.complete and condensed:
            return f"{view} could be wrong, as a sample may miss itemsets. Mine again with --algorithm toivonen."
        if self.estimated and view in ("rule_quality", "best_rules"):
            return f"{view} needs true counts. Mine again without --no-verify."
        return None


def splits(
    shape: Shape, itemsets: Sql = ITEMSETS, counts: Sql | None = None, one_item: bool = False, cart: Sql | None = None
) -> Sql:
    """The rules of some itemsets, in item ids; with `one_item`, only those with one item in the consequent."""
    counts = counts or shape.counts
    return nested(
        render("rules/splits", itemsets=itemsets, counts=counts, targeted=shape.targeted, one_item=one_item, cart=cart)
    )


def rules(splits: Sql) -> Sql:
    """Splits with their usual measures."""
    return nested(render("rules/usual_measures", splits=splits))


def judged(shape: Shape, best: bool, splits: Sql, counts: Sql | None = None) -> Sql:
    """Splits with their quality. For the best alone, most are dropped before the costly steps."""
    counts = counts or shape.counts
    tested = render("rules/significance", splits=splits, counts=counts, only_significant=best)
    improved = nested(render("rules/improvement", rules=tested, counts=counts))
    return Sql(f"(SELECT * FROM {improved} AS judged WHERE NOT redundant)") if best else improved


def _sets(sets: Sql, counted: bool = True) -> Sql:
    return nested(render("itemsets/measured", sets=sets, counted=counted))


def _condensed(shape: Shape, kind: str) -> Sql:
    if shape.keep == kind:
        return _sets(ITEMSETS)
    flagged = ITEMSETS if shape.keep == "closed" else nested(render("itemsets/condensed", itemsets=ITEMSETS))
    return _sets(Sql(f"(SELECT * FROM {flagged} AS flagged WHERE {kind})"))


def border(starting: Sql | None = None, either_side: bool = False) -> Sql:
    """The negative border. `starting` limits its pairs to those that start with, or hold, some frequent items."""
    items = Sql("FROM _toolkit_items")
    larger = render("itemsets/larger_border", itemsets=ITEMSETS, items=items, max_size=_MAX_SIZE, targeted=False)
    sets = render("itemsets/border", larger=larger, max_size=_MAX_SIZE, starting=starting, either_side=either_side)
    return _sets(nested(sets), counted=False)


class Kind(NamedTuple):
    """What a view's rows are, where they hold item ids."""

    template: str  # adds the spelled columns
    spelled: Sql
    keys: Sql  # these tell all rows apart, in the order of their segments and items

    def spell(self, rows: Sql) -> Sql:
        return nested(render(self.template, rows=rows))


SETS = Kind("itemsets/spelled", Sql("items, label"), Sql("segment_id ASC, ids ASC"))
RULES = Kind(
    "rules/spelled", Sql("antecedent, consequent, label"), Sql("segment_id ASC, antecedent_ids ASC, consequent_ids ASC")
)


class View(NamedTuple):
    rows: Callable[[Shape], Sql]
    columns: dict[str, str]
    kind: Kind | None = None
    order: Sql | None = None
    by_segment: bool = True

    def columns_for(self, shape: Shape) -> dict[str, str]:
        return (columns.SEGMENT if shape.segmented and self.by_segment else {}) | self.columns

    def shown(self, shape: Shape, rows: Sql, order: Sql | None = None) -> Sql:
        """The view's columns, of these rows."""
        rows = self.kind.spell(rows) if self.kind else rows
        return render("store/shown", rows=rows, columns=list(map(name, self.columns_for(shape))), order=order)


def _meanings(typed: Mapping[str, tuple[str, str]]) -> dict[str, str]:
    return {column: meaning for column, (_, meaning) in typed.items()}


_QUALITY = columns.RULES | columns.QUALITY
VIEWS = {
    "itemsets": View(lambda shape: _sets(ITEMSETS), columns.ITEMSETS, SETS),
    "closed_itemsets": View(lambda shape: _condensed(shape, "closed"), columns.ITEMSETS, SETS),
    "maximal_itemsets": View(lambda shape: _condensed(shape, "maximal"), columns.ITEMSETS, SETS),
    "negative_border": View(lambda shape: border(), columns.BORDER, SETS),
    "rules": View(lambda shape: rules(splits(shape)), columns.RULES, RULES),
    "rule_measures": View(
        lambda shape: nested(render("rules/measures", rules=rules(splits(shape)))),
        columns.RULES | columns.CELLS | columns.MEASURES,
        RULES,
    ),
    "rule_quality": View(lambda shape: rules(judged(shape, False, splits(shape))), _QUALITY, RULES),
    "best_rules": View(
        lambda shape: rules(judged(shape, True, splits(shape))), _QUALITY, RULES, commas([BEST_FIRST, RULES.keys])
    ),
    "items": View(lambda shape: nested(render("itemsets/items", segmented=shape.segmented)), columns.ITEMS),
    "run": View(lambda shape: Sql("_toolkit_run"), _meanings(columns.RUN)),
    "passes": View(lambda shape: Sql("_toolkit_passes"), _meanings(columns.PASSES), by_segment=False),
}


@cache
def script(schema: Sql, shape: Shape) -> Sql:
    """The statements that create every view."""
    statements = []
    for view_name, view in VIEWS.items():
        query, meanings = view.shown(shape, view.rows(shape), view.order), view.columns_for(shape)
        if refusal := shape.refusal(view_name):
            query = render("store/refusal", typed=query, columns=map(name, meanings), message=literal(refusal))
        statements.append(
            render(
                "store/view",
                view=Sql(f"{schema}.{view_name}"),
                query=query,
                comment=literal(COMMENTS[view_name]),
                columns=[(name(column), literal(meaning)) for column, meaning in meanings.items()],
            )
        )
    return Sql("\n\n".join(statements))
