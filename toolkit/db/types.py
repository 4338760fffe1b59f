"""Carries values from one DuckDB type to another without merging, splitting or altering any."""

import re
from collections.abc import Iterable

from toolkit.db.database import Database
from toolkit.db.quoting import Sql
from toolkit.db.templates import render

# Types that DuckDB 1.4 does not know, each with those to try in its place.
_TOO_NEW = {
    "TIMESTAMPTZ_NS": ("TIMESTAMP WITH TIME ZONE", "TIMESTAMP_NS"),
    "VARIANT": ("JSON",),
    "TUPLE": (),
}
INTEGERS = {"tinyint", "smallint", "integer", "bigint", "utinyint", "usmallint", "uinteger"}
_FRACTIONAL = ("FLOAT", "DOUBLE", "DECIMAL")


def changed_value(db: Database, values: Sql, kind: str, target: str) -> str | None:
    """As text, a value that a cast to `target` would change or reject. `values` has one column, of type `kind`."""
    if kind == target:
        return None
    rows = db.rows(render("db/types/changed_value", values=values, kind=Sql(kind), target=Sql(target)))
    return rows[0][0] if rows else None


def holding_type(db: Database, columns: list[tuple[Sql, str]], candidates: Iterable[str]) -> str | None:
    """The first candidate that holds every value of the columns, each given as a query and its type."""
    for target in candidates:
        if all(changed_value(db, values, kind, target) is None for values, kind in columns):
            return target
    return None


def storable_type(db: Database, values: Sql, kind: str) -> str:
    """`kind`, or a type with the same values if DuckDB 1.4 could not open a file that held `kind`."""
    for new, substitutes in _TOO_NEW.items():
        word = re.compile(rf"\b{new}\b")
        if word.search(kind):
            candidates = (word.sub(substitute, kind) for substitute in substitutes)
            holding = holding_type(db, [(values, kind)], candidates) or "VARCHAR"
            return storable_type(db, values, holding)
    return kind


def plain_text(value: Sql, kind: str) -> Sql:
    """The value as people write it, whatever its type: 5 for 5.0, 1.5 for 1.50, and a date for its midnight."""
    if kind.endswith("]"):
        element = plain_text(Sql("element"), kind[: kind.rindex("[")])
        return Sql(f"list_transform({value}, lambda element: {element})")
    fractional, timestamp = kind.startswith(_FRACTIONAL), kind.startswith("TIMESTAMP")
    return render("db/types/plain_text", value=value, fractional=fractional, timestamp=timestamp)


def other_spelling(db: Database, texts: Sql, values: Sql, kind: str) -> tuple[str, str] | None:
    """A text that equals one of the values but is written otherwise, such as 5.0 and 5; and the value's text.

    Integers have none: 007 is a code, and not the number 7.
    """
    if kind.endswith("]"):
        texts, values = (Sql(f"SELECT unnest(#1) FROM ({lists})") for lists in (texts, values))
        kind = kind[: kind.rindex("[")]
    if "INT" in kind or kind == "VARCHAR":
        return None
    spelled = plain_text(Sql("value"), kind)
    rows = db.rows(render("db/types/other_spelling", texts=texts, values=values, kind=Sql(kind), spelled=spelled))
    return rows[0] if rows else None
