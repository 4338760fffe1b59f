"""The itemsets and rules that match a user's filters, in the order asked for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal

import duckdb

from toolkit.baskets.item_names import require_items
from toolkit.common.errors import ToolkitError, first_line, listing
from toolkit.common.options import choice, texts
from toolkit.db import user_sql
from toolkit.db.catalog import find_column
from toolkit.db.database import Relation
from toolkit.db.quoting import Sql, commas, literal, name
from toolkit.db.templates import render
from toolkit.results.selection import Selection
from toolkit.storage import views
from toolkit.storage.reader import StoredRun
from toolkit.storage.tables import TABLES

Kind = Literal["all", "closed", "maximal", "border"]

_KINDS = {"all": "itemsets", "closed": "closed_itemsets", "maximal": "maximal_itemsets", "border": "negative_border"}
_MOST_PAIRS = 10**9
_RISING = {
    "segment",
    "items",
    "label",
    "antecedent",
    "consequent",
    "p_value",
    "log_p_value",
    "redundant",
    "verdict",
    "item",
    "partner",
    "rank",
    "item_label",
    "partner_label",
}


def itemsets(
    stored: StoredRun, kind: str, item: Any, where: str | None, sort: str | None, limit: int | None
) -> Relation:
    view, wanted = _KINDS[choice("kind", kind, _KINDS)], _item_texts(stored, "--item", item)
    order = Sql("size ASC" if kind == "border" else "count DESC, size ASC")
    narrowed = _border_pairs(wanted, None if where or sort else limit) if kind == "border" else {}
    selection = Selection(order, limit, conditions=_holding("items", wanted), spelling=views.SETS, narrowed=narrowed)
    return _listed(stored, view, selection, where, sort)


def rules(
    stored: StoredRun, view: str, selection: Selection, items: Mapping[str, Any], where: str | None, sort: str | None
) -> Relation:
    view, selection = narrowed_rules(stored, view, selection, items, where, sort)
    return _listed(stored, view, selection, None, None)


def narrowed_rules(
    stored: StoredRun,
    view: str,
    selection: Selection,
    items: Mapping[str, Any],
    where: str | None,
    sort: str | None = None,
) -> tuple[str, Selection]:
    """The view and selection of the rules with `items` in the "antecedent", the "consequent" or either ("item").

    A filter or sort that names a further measure gets the view that has it.
    """
    conditions = (*selection.conditions, user_sql.expression(where, "--where")) if where else selection.conditions
    wanted = {side: _item_texts(stored, f"--{side}", names) for side, names in items.items()}
    conditions += _holding("consequent", wanted["consequent"][1:])
    selection = replace(selection, conditions=conditions, narrowed=_seeds(wanted))
    if view == "rules":
        further = user_sql.words(f"{where or ''}\n{sort or ''}") - views.VIEWS[view].meanings(stored.traits).keys()
        wider = ("rule_measures", "rule_quality")
        view = next((one for one in wider if further & views.VIEWS[one].meanings(stored.traits).keys()), view)
    return view, _sorted(stored, view, selection, sort)


def chosen_rules(stored: StoredRun, view: str, selection: Selection) -> Sql:
    """A table of the selected rules in item ids, each with its `position`."""
    rules = views.RULES.of(selection.chosen(stored, stored.rows(view, **selection.narrowed)), stored.traits)
    query = stored.query("results/ordered", rules=rules, spelled=views.RULES.columns, order=selection.full_order)
    with _explained_misfit(stored, view, "--rules or --sort"):
        stored.db.relation(query)
    return stored.db.scratch("rules", query)


def pairs(
    stored: StoredRun, items: Any, avoided: bool, selection: Selection, where: str | None, sort: str | None
) -> Relation:
    """The partners of some items, or of all, the best sellers first; or the pairs in which they are avoided."""
    wanted = _item_texts(stored, "ITEM", items or None)
    either = [condition for text in wanted for condition in _holding("items" if avoided else "[item]", [text])]
    if either:
        selection = replace(selection, conditions=(*selection.conditions, Sql(f"({' OR '.join(either)})")))
    return _listed(stored, "avoided_pairs" if avoided else "partners", selection, where, sort)


@contextmanager
def _explained_misfit(stored: StoredRun, view: str, flags: str) -> Iterator[None]:
    """Turn a failure to bind the user's SQL into an error that lists the view's columns."""
    try:
        yield
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        columns = listing(views.VIEWS[view].meanings(stored.traits))
        raise ToolkitError(f"{flags} does not fit {view}: {first_line(error)} Its columns are: {columns}.") from None


def _seeds(wanted: Mapping[str, list[str]]) -> dict[str, object]:
    """Narrows the search to the itemsets that hold the items, and to the splits with each on its side.

    Of the consequent's items, only the first is placed so.
    """

    def ids(items: list[str]) -> Sql:
        return render("results/item_ids", stored=TABLES, items=map(literal, items))

    sides = {"kept": wanted["antecedent"], "moved": wanted["consequent"][:1]}
    holding = [ids([item]) for items in wanted.values() for item in items]
    return {"holding": holding} | {side: ids(items) for side, items in sides.items() if items}


def _border_pairs(items: list[str], first: int | None) -> dict[str, object]:
    """Narrows the border's pairs, of which there may be billions, to those that hold an item or can come first."""
    refusal = (
        f"The border holds over {_MOST_PAIRS:,} pairs. "
        'Give --item, --where "size <> 2", or --limit with neither --where nor --sort.'
    )
    values = {"item": literal(items[0]) if items else None, "most": _MOST_PAIRS, "refusal": literal(refusal)}
    return {
        "starting": render("results/border_items", stored=TABLES, first=first, **values),
        "either_side": bool(items),
    }


def _item_texts(stored: StoredRun, option: str, items: Any) -> list[str]:
    return list(require_items(stored.db, stored.tables.items, () if items is None else texts(items), option).values())


def _holding(column: str, items: list[str]) -> tuple[Sql, ...]:
    return tuple(Sql(f'list_contains(CAST({column} AS VARCHAR[]), {literal(text)} COLLATE "binary")') for text in items)


def _listed(stored: StoredRun, view: str, wanted: Selection, where: str | None, sort: str | None) -> Relation:
    if where:
        wanted = replace(wanted, conditions=(*wanted.conditions, user_sql.expression(where, "--where")))
    with _explained_misfit(stored, view, "--where or --sort"):
        query = _sorted(stored, view, wanted, sort).query(stored, view, stored.rows(view, **wanted.narrowed))
        return stored.db.relation(query)


def _sorted(stored: StoredRun, view: str, selection: Selection, sort: str | None) -> Selection:
    """A bare column puts its best first; anything else is SQL."""
    if not sort:
        return selection
    if column := find_column(sort, views.VIEWS[view].meanings(stored.traits)):
        order = Sql(f"{name(column)} {'ASC' if column in _RISING else 'DESC'} NULLS LAST")
    else:
        order = user_sql.ordering(sort, "--sort")
    return replace(selection, order=commas([order, selection.order]))
