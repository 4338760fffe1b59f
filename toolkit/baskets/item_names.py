"""Finds the items that users name."""

from collections.abc import Sequence

from toolkit.common.errors import ToolkitError, listing
from toolkit.db import types
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render


def find_items(db: Database, items: Sql, names: Sequence[str]) -> dict[str, str]:
    """For each name that an item of the `item` column has, that item's own text: 7.0 for the name 7.

    If the table has a `label`, that is a name too.
    """
    if not names:
        return {}
    columns = db.columns(items)
    values = {"plain": types.plain_text(Sql("item"), str(columns["item"])), "labelled": "label" in columns}
    found = dict(db.rows(render("baskets/named", items=items, names=literal(names), **values)))
    for name in [name for name in names if name not in found and "label" in columns]:
        if namesakes := db.rows(render("baskets/namesakes", items=items, wanted=literal(name))):
            choices = listing((repr(label) for (label,) in namesakes), 8)
            raise ToolkitError(f"Several items are called {name!r}. Give an id, or one of: {choices}.")
    return found


def require_items(db: Database, items: Sql, names: Sequence[str], option: str) -> dict[str, str]:
    """As `find_items`, but a name that no item has is an error."""
    found = find_items(db, items, names)
    for name in names:
        if name not in found:
            raise ToolkitError(f"{option}: {no_such_item(db, items, name)}")
    return found


def no_such_item(db: Database, items: Sql, name: str) -> str:
    query = render("baskets/nearest", items=items, wanted=literal(name), labelled="label" in db.columns(items))
    nearest = [row[0] for row in db.rows(query)]
    return f"no item is called {name!r}. The nearest are: {listing(map(repr, nearest))}."
