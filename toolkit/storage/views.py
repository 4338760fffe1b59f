"""The registry of views. Each has the template `sql/views/<name>.sql`, which gives its rows in item ids.

Views name stored tables bare, so that a file can be renamed or attached. None reads another, because
EXPORT DATABASE does not write views in an order that IMPORT could follow.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from toolkit.baskets.source import ATTRIBUTES
from toolkit.db.quoting import Sql, commas, literal, name, nested
from toolkit.db.templates import render
from toolkit.storage import columns
from toolkit.storage.tables import TABLES


class Traits(NamedTuple):
    """All that the views' text depends on. Thresholds are read from the stored run instead."""

    segmented: bool
    targeted: bool
    keep: str
    complete: bool  # no itemset can be missing
    estimated: bool  # the counts are scaled up from a sample
    partnered: bool
    rare_pairs: bool  # the best rules include significant pairs below the count threshold
    one_item: bool  # no consequent has more
    attributes: tuple[str, ...]  # which of label, category, customer and value it has

    @classmethod
    def of(cls, run: Mapping[str, Any]) -> "Traits":
        attributes = tuple(attribute for attribute in ATTRIBUTES if run[f"{attribute}_column"])
        flags = run["complete"], run["estimated"], bool(run["partners"]), run["rare_pairs"], run["max_consequent"] == 1
        return cls(bool(run["by_column"]), bool(run["targets"]), run["keep"], *flags, attributes)

    @property
    def has_antecedents(self) -> bool:
        return self.targeted and self.keep == "all"


class Need(NamedTuple):
    """What a view needs of a run, and what to say if the run lacks it."""

    is_met: Callable[[Traits], bool]
    refusal: str


_ALL = Need(lambda run: run.keep == "all", "needs all frequent itemsets. Mine again without --keep {keep}.")
_CLOSED = Need(
    lambda run: run.keep != "maximal", "needs more than the maximal itemsets. Mine again with --keep closed."
)
_NO_TARGET = Need(lambda run: not run.targeted, "needs all frequent itemsets. Mine again without --target.")
_COMPLETE = Need(
    lambda run: run.complete, "could be wrong, as a sample may miss itemsets. Mine again with --algorithm toivonen."
)
_TRUE_COUNTS = Need(lambda run: not run.estimated, "needs true counts. Mine again without --no-verify.")
_PARTNERS = Need(lambda run: run.partnered, "needs partners. Mine again with --partners 20, or with no threshold.")


class Spelling(NamedTuple):
    """How rows of item ids get their items' names."""

    template: str
    columns: Sql  # that it adds
    keys: Sql  # these order the rows by their segments and items, and leave no ties

    def of(self, rows: Sql, traits: Traits) -> Sql:
        return nested(render(f"views/parts/{self.template}", rows=rows, run=traits))


SETS = Spelling("spelled_sets", Sql("items, label"), Sql("segment_id ASC, ids ASC"))
RULES = Spelling(
    "spelled_rules", Sql("antecedent, consequent, label"), Sql("segment_id ASC, antecedent_ids ASC, consequent_ids ASC")
)
PARTNERS = Spelling("spelled_partners", Sql("item, partner, item_label, partner_label"), Sql("id ASC, rank ASC"))
BEST_FIRST = Sql("CAST(evidence AS FLOAT) DESC, confidence DESC")  # so that rounding does not part X => Y and Y => X


class View(NamedTuple):
    name: str
    comment: str
    columns: dict[str, str]
    spelling: Spelling | None = None
    needs: tuple[Need, ...] = ()
    order: Sql | None = None
    by_segment: bool = True
    gains: Mapping[str, dict[str, str]] = {}  # columns, by attribute
    spells_early: bool = False  # its template can name the items itself, if `spelled`: the faster for all its rows

    def refusal(self, traits: Traits) -> str | None:
        """Why the view cannot be right for such a run, and how to mine so that it is."""
        unmet = (need.refusal.format(keep=traits.keep) for need in self.needs if not need.is_met(traits))
        return next((f"{self.name} {refusal}" for refusal in unmet), None)

    def meanings(self, traits: Traits) -> dict[str, str]:
        gained = {column: meaning for one in traits.attributes for column, meaning in self.gains.get(one, {}).items()}
        return (columns.SEGMENT if traits.segmented and self.by_segment else {}) | self.columns | gained

    def rows(self, traits: Traits, **narrowed: object) -> Sql:
        """The rows in item ids. `narrowed` limits them to some `itemsets`, or sets another variable of the template."""
        counts = nested(render("views/parts/counts")) if traits.has_antecedents else TABLES.itemsets
        rows = nested(
            render(f"views/{self.name}", run=traits, **{"itemsets": TABLES.itemsets, "counts": counts} | narrowed)
        )
        judged = "expected_count" in self.columns
        if (judged or self.spelling is RULES) and {"category", "value"} & {*traits.attributes}:
            rows = nested(render("views/parts/attributes", rows=rows, judged=judged, ordered=self.spelling is not SETS))
        return rows

    def shown(self, traits: Traits, rows: Sql, order: Sql | None = None, spelled: bool = False) -> Sql:
        """The view's columns, of these rows."""
        rows = self.spelling.of(rows, traits) if self.spelling and not spelled else rows
        return render("storage/shown", rows=rows, columns=map(name, self.meanings(traits)), order=order)


_REGISTRY = [
    View("itemsets", "The frequent itemsets.", columns.ITEMSETS, SETS),
    View(
        "closed_itemsets",
        "Frequent itemsets with no superset of the same count.",
        columns.ITEMSETS,
        SETS,
        (_CLOSED, _COMPLETE),
    ),
    View("maximal_itemsets", "Frequent itemsets with no frequent superset.", columns.ITEMSETS, SETS, (_COMPLETE,)),
    View(
        "negative_border",
        "Sets that are not frequent, while every immediate subset is.",
        columns.BORDER,
        SETS,
        (_ALL, _NO_TARGET, _COMPLETE),
    ),
    View(
        "rules",
        "Association rules X => Y that meet the run's thresholds.",
        columns.RULES,
        RULES,
        (_ALL,),
        spells_early=True,
    ),
    View(
        "rule_measures",
        "The rules, with their contingency tables and every measure.",
        columns.MEASURES,
        RULES,
        (_ALL,),
        spells_early=True,
    ),
    View(
        "rule_quality",
        "The rules, with significance and redundancy.",
        columns.QUALITY,
        RULES,
        (_ALL, _TRUE_COUNTS),
        gains=columns.JUDGED_WITH,
    ),
    View(
        "best_rules",
        "Rules that are significant and not redundant, strongest evidence first.",
        columns.QUALITY,
        RULES,
        (_ALL, _TRUE_COUNTS),
        commas([BEST_FIRST, RULES.keys]),
        gains=columns.JUDGED_WITH,
    ),
    View(
        "partners",
        "Each item's strongest partners, however rare.",
        columns.PARTNERS,
        PARTNERS,
        (_PARTNERS,),
        gains=columns.PARTNERS_WITH,
    ),
    View(
        "avoided_pairs",
        "Pairs that meet significantly less than expected, strongest evidence first.",
        columns.AVOIDED,
        SETS,
        (_PARTNERS,),
        commas([Sql("evidence DESC"), SETS.keys]),
        gains=columns.JUDGED_WITH,
    ),
    View("items", "Every item, frequent or not.", columns.ITEMS, gains=columns.ITEMS_WITH),
    View("run", "What was mined, and how.", columns.meanings(columns.RUN)),
    View("passes", "What the algorithm did, pass by pass.", columns.meanings(columns.PASSES), by_segment=False),
]
VIEWS = {view.name: view for view in _REGISTRY}


@cache
def definition(view_name: str, traits: Traits) -> Sql:
    view = VIEWS[view_name]
    return view.shown(traits, view.rows(traits, spelled=view.spells_early), view.order, view.spells_early)


def script(schema: Sql, traits: Traits) -> Sql:
    """The statements that create every view."""
    statements = []
    for view in _REGISTRY:
        query, meanings = definition(view.name, traits), view.meanings(traits)
        if refusal := view.refusal(traits):
            query = render("storage/refusal", typed=query, columns=map(name, meanings), message=literal(refusal))
        described = [(name(column), literal(meaning)) for column, meaning in meanings.items()]
        values = {"schema": schema, "view": Sql(view.name), "comment": literal(view.comment), "columns": described}
        statements.append(render("storage/view", query=query, **values))
    return Sql("\n\n".join(statements))
