"""The query that fetches a rule's baskets from the source, with gaps that the page fills."""

import json
from contextlib import suppress
from typing import NamedTuple

import duckdb

from toolkit.baskets import joins
from toolkit.baskets.source import SourceColumns, SourceOptions, choose_columns, list_columns, with_segments
from toolkit.common.credentials import MASK
from toolkit.common.errors import ToolkitError, UsageError
from toolkit.db import user_sql
from toolkit.db.catalog import find_column
from toolkit.db.quoting import Sql, name, nested
from toolkit.db.templates import render
from toolkit.storage.reader import StoredRun

STAND_IN = "your_data"
_GAP = "\0"  # no name or query can hold it


class BasketQuery(NamedTuple):
    parts: list[str]  # SQL and the names of gaps, by turns
    stand_in: str | None  # the name that takes the place of a source that SQL cannot reach


def basket_query(stored: StoredRun) -> BasketQuery:
    run, origin = stored.run, _origin(stored)
    options = SourceOptions(tid=tuple(run["tid_columns"]), item=run["item_column"], by=run["by_column"])
    # Where the source is out of reach, the query takes the form that suits both lists and single items.
    columns = SourceColumns([] if options.tid == ("tid",) else list(options.tid), options.item, options.by, listed=True)
    if origin and MASK not in origin:
        with suppress(duckdb.Error, ToolkitError):
            if stored.joins and _needs_joins(stored, origin):
                origin = joins.join_again(stored.db, origin, stored.joins, copy_files=False).rows
            origin = with_segments(stored.db, origin, options.by)
            columns = choose_columns(list_columns(stored.db, origin), options)
    query = render(
        "report/baskets",
        origin=origin or Sql(STAND_IN),
        listed=columns.listed,
        numbered=not columns.tids,
        tids=list(map(name, columns.tids or ["tid"])),
        item=name(columns.item),
        by=columns.segment and name(columns.segment),
        where=run["where_clause"] and nested(Sql(run["where_clause"])),
        **{gap: Sql(f"{_GAP}{gap}{_GAP}") for gap in ("segment", "items", "size")},
    )
    return BasketQuery(query.split(_GAP), None if origin else STAND_IN)


def _needs_joins(stored: StoredRun, origin: Sql) -> bool:
    run, columns = stored.run, stored.db.columns(origin)
    named = filter(None, [*run["tid_columns"], run["item_column"], run["by_column"]])
    return bool(run["where_clause"]) or not all(find_column(column, columns) for column in named)


def _origin(stored: StoredRun) -> Sql | None:
    run, catalog = stored.run, stored.db.catalog
    if table := run["source_table"]:
        found = catalog.find(table)
        return catalog.sql(found) if found else name(*user_sql.name_parts(table))
    with suppress(UsageError):  # a frame or a list
        return None if "spark" in json.loads(run["options"]) else user_sql.select(run["source"], "--query")
    return None
