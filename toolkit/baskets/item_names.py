"""Finds the items that users name."""

from collections.abc import Sequence

from toolkit.common.errors import ToolkitError, listing
from toolkit.db import types
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render


def find_items(db: Database, items: Sql, names: Sequence[str]) -> dict[str, str]:
    """For each name that an item of the `item` column has, that item's own text: 7.0 for the name 7."""
    if not names:
        return {}
    plain = types.plain_text(Sql("item"), str(db.columns(items)["item"]))
    return dict(db.rows(render("baskets/named", items=items, plain=plain, names=literal(names))))


def require_items(db: Database, items: Sql, names: Sequence[str], option: str) -> dict[str, str]:
    """As `find_items`, but a name that no item has is an error."""
    found = find_items(db, items, names)
    for name in names:
        if name not in found:
            raise ToolkitError(f"{option}: {no_such_item(db, items, name)}")
    return found


def no_such_item(db: Database, items: Sql, name: str) -> str:
    nearest = [row[0] for row in db.rows(render("baskets/nearest", items=items, wanted=literal(name)))]
    return f"no item is called {name!r}. The nearest are: {listing(map(repr, nearest))}."
