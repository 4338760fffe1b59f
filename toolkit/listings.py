"""Filtered and ordered selections of itemsets and rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import duckdb

from toolkit import syntax, views
from toolkit.baskets import require_items
from toolkit.catalog import find_column
from toolkit.database import Relation
from toolkit.errors import ToolkitError, listing
from toolkit.settings import choice, texts
from toolkit.stored import Stored
from toolkit.syntax import Sql, commas, literal, nested
from toolkit.templates import render

KINDS = {"all": "itemsets", "closed": "closed_itemsets", "maximal": "maximal_itemsets", "border": "negative_border"}
_MOST_PAIRS = 10**9
_SIDES = {"item": "list_concat(antecedent, consequent)", "antecedent": "antecedent", "consequent": "consequent"}


@dataclass(frozen=True)
class Selection:
    """Which rows to take, and in what order."""

    order: Sql
    limit: int | None
    varied: bool = False
    conditions: tuple[Sql, ...] = ()
    kind: views.Kind = views.RULES

    @property
    def full_order(self) -> Sql:
        return commas([self.order, self.kind.keys])

    def of(self, rows: Sql) -> Sql:
        """The chosen rows, in item ids and in no order."""
        values = {"rows": self.kind.spell(rows), "spelled": self.kind.spelled, "order": self.full_order}
        return nested(render("apply/select", **vars(self) | values))


def usual_rules(best: bool, varied: bool, limit: int | None) -> Selection:
    return Selection(views.BEST_FIRST if best else Sql("lift DESC, count DESC, confidence DESC"), limit, varied)


def itemsets(stored: Stored, kind: str, item: Any, where: str | None, sort: str | None, limit: int | None) -> Relation:
    view = KINDS[choice("kind", kind, KINDS)]
    texts = _item_texts(stored, "--item", item)
    order = Sql("size ASC" if kind == "border" else "count DESC, size ASC")
    selection = Selection(order, limit, conditions=_holding("items", texts), kind=views.SETS)
    rows = _border(texts, None if where or sort else limit) if kind == "border" else None
    return _select(stored, [view], selection, where, sort, rows)


def _border(items: list[str], first: int | None) -> Sql:
    """The border, less the pairs that cannot be among its first rows or lack an item. There may be billions."""
    refusal = (
        f"The border holds over {_MOST_PAIRS:,} pairs. "
        'Give --item, --where "size <> 2", or --limit with neither --where nor --sort.'
    )
    item = literal(items[0]) if items else None
    starting = render("apply/border_items", item=item, first=first, most=_MOST_PAIRS, refusal=literal(refusal))
    return views.border(starting, either_side=bool(items))


def rules(
    stored: Stored,
    view: str,
    selection: Selection,
    negative: bool,
    items: Mapping[str, Any],
    where: str | None,
    sort: str | None,
) -> Relation:
    """`items` has the items wanted in the "antecedent", in the "consequent", and on either side ("item")."""
    conditions = [
        test
        for side, wanted in items.items()
        for test in _holding(_SIDES[side], _item_texts(stored, f"--{side}", wanted))
    ]
    if negative:
        conditions.append(Sql("leverage < 0"))
        selection = replace(selection, order=Sql("leverage ASC, confidence DESC"))
    # A filter or sort that names a further measure gets the view that has it.
    wider = [
        other for other in ("rule_measures", "rule_quality") if view == "rules" and not stored.shape.refusal(other)
    ]
    return _select(stored, [view, *wider], replace(selection, conditions=tuple(conditions)), where, sort)


def _item_texts(stored: Stored, option: str, items: Any) -> list[str]:
    names = () if items is None else texts(items)
    return list(require_items(stored.db, stored.view("_toolkit_items"), names, option).values())


def _holding(column: str, items: list[str]) -> tuple[Sql, ...]:
    return tuple(Sql(f'list_contains(CAST({column} AS VARCHAR[]), {literal(text)} COLLATE "binary")') for text in items)


def _select(
    stored: Stored,
    candidates: list[str],
    wanted: Selection,
    where: str | None,
    sort: str | None,
    rows: Sql | None = None,
) -> Relation:
    """From the first of the candidate views that has the columns asked for."""
    if where:
        wanted = replace(wanted, conditions=(*wanted.conditions, syntax.expression(where, "--where")))
    failures = []
    for name in candidates:
        view, order = views.VIEWS[name], _ordering(stored, name, sort)
        ordered = replace(wanted, order=commas([order, wanted.order])) if order else wanted
        query = view.shown(stored.shape, ordered.of(rows or view.rows(stored.shape)), ordered.full_order)
        try:
            return stored.db.relation(stored.within(query))
        except (duckdb.BinderException, duckdb.CatalogException) as error:
            failures.append(syntax.first_line(error))
    columns = listing(stored.db.columns(stored.view(candidates[0])))
    raise ToolkitError(f"--where or --sort does not fit {candidates[0]}: {failures[0]} Its columns are: {columns}.")


def _ordering(stored: Stored, view: str, sort: str | None) -> Sql | None:
    """A bare measure sorts the best first: highest, but lowest for a p value. Anything else is SQL."""
    name = stored.view(view)  # refused if the run cannot have it
    if not sort:
        return None
    columns = stored.db.columns(name)
    if column := find_column(sort, columns):
        falling = columns[column].id in ("double", "bigint", "integer") and not column.endswith(("p_value", "segment"))
        return Sql(f"{syntax.name(column)} {'DESC' if falling else 'ASC'}")
    return syntax.ordering(sort, "--sort")
