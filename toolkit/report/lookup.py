"""The query that fetches a rule's baskets from the source, with gaps that the page fills."""

import json
from typing import Any, NamedTuple

import duckdb

from toolkit import syntax
from toolkit.catalog import Catalog, find_column
from toolkit.credentials import MASK
from toolkit.errors import UsageError
from toolkit.stored import Stored
from toolkit.syntax import Sql
from toolkit.templates import render

STAND_IN = "your_data"
_GAP = "\0"  # no name or query can hold it


class Lookup(NamedTuple):
    parts: list[str]  # SQL and the names of gaps, by turns
    stand_in: str | None  # the name that takes the place of a source that SQL cannot reach


def lookup(stored: Stored) -> Lookup:
    run = stored.run
    origin = _origin(stored)
    columns = _columns(stored, origin) if origin and MASK not in origin else {}

    def column(wanted: str) -> Sql:
        return syntax.name(find_column(wanted, columns) or wanted)

    # Where the columns are unknown, the query takes the form that suits both lists and single items.
    item = find_column(run["item_column"], columns)
    listed = item is None or columns[item].id in ("list", "array")
    tids = [column(tid) for tid in run["tid_columns"]]
    query = render(
        "report/baskets",
        origin=origin or Sql(STAND_IN),
        listed=listed,
        numbered=run["tid_columns"] == ["tid"] and not find_column("tid", columns),
        tids=tids,
        keys=syntax.commas(tids),
        item=column(run["item_column"]),
        by=run["by_column"] and column(run["by_column"]),
        where=run["where_clause"] and syntax.nested(Sql(run["where_clause"])),
        **{gap: Sql(f"{_GAP}{gap}{_GAP}") for gap in ("segment", "items", "size")},
    )
    return Lookup(query.split(_GAP), None if origin else STAND_IN)


def _origin(stored: Stored) -> Sql | None:
    run = stored.run
    if table := run["source_table"]:
        catalog = Catalog(stored.db)
        found = catalog.find(table)
        return catalog.sql(found) if found else syntax.name(*syntax.name_parts(table))
    if "spark" in json.loads(run["options"]):
        return None
    try:
        return syntax.select(run["source"], "--query")
    except UsageError:  # a frame or a list
        return None


def _columns(stored: Stored, origin: Sql) -> dict[str, Any]:
    try:
        return stored.db.columns(origin)
    except duckdb.Error:  # its table or file is gone
        return {}
