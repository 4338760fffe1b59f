"""A cheap sign of whether a table has changed: its number of rows, and a hash of the first ones."""

from toolkit.db.database import Database
from toolkit.db.quoting import Sql
from toolkit.db.templates import render

_MOST_ROWS, _MOST_CELLS = 50_000, 500_000


def query(db: Database, text: str | None) -> Sql | None:
    """The query of the fingerprint; None unless the text names a table, as a view may be costly to read."""
    if not text or not (table := db.catalog.find(text)) or table.kind != "table":
        return None
    called = db.catalog.sql(table)
    return render("baskets/fingerprint", table=called, rows=min(_MOST_ROWS, _MOST_CELLS // len(db.columns(called))))


def has_changed(db: Database, table: str, then: str) -> bool:
    if not (now := query(db, table)):
        return True
    (rows, method, digest), (old_rows, old_method, old_digest) = db.value(now).split(), then.split()
    return rows != old_rows or (method == old_method != "unordered" and digest != old_digest)
