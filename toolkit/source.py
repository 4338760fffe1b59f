"""Whatever the user gave as a source, as one query of (segment, tid_1, ..., item) rows."""

from dataclasses import dataclass
from typing import Any

import duckdb

from toolkit import python_sources, syntax, types
from toolkit.catalog import Catalog, Table, find_column, require_column
from toolkit.database import Database
from toolkit.errors import ToolkitError, UsageError, listing
from toolkit.settings import Settings
from toolkit.syntax import Sql, commas, nested
from toolkit.templates import render


@dataclass(frozen=True)
class Source:
    rows: Sql  # can be read any number of times, with the same result
    keys: list[Sql]  # tid_1, tid_2, ...
    description: str
    table: str | None  # set if the source is a table or view that a later command can find again


def open_source(db: Database, data: object, settings: Settings) -> Source:
    """`data` is a table name, a relation, a frame, Arrow data, a list of baskets, or None for the default."""
    table = None
    if settings.query:
        if data is not None:
            raise UsageError("Give --table or --query, not both.")
        origin, description = syntax.select(settings.query, "--query"), settings.query
    elif data is None or isinstance(data, str):
        catalog = Catalog(db)
        table = _default_table(db, catalog, settings) if data is None else catalog.require(data)
        origin, description = catalog.sql(table), catalog.shown(table)
    elif settings.show_sql:
        raise UsageError("--show-sql needs a table or --query: a script cannot read a Python object.")
    else:
        origin, description = python_sources.registered(db, data, settings.item), f"<{type(data).__name__}>"
    where = settings.where and syntax.expression(settings.where, "--where")
    columns = db.columns(origin)
    rows, keys, listed = _selection(columns, f"Table {description}" if table else "The source", settings)
    if where:
        try:
            db.relation(Sql(f"SELECT 1 FROM {origin} WHERE {where}"))
        except duckdb.Error as error:
            raise ToolkitError(
                f"--where does not fit the source: {syntax.first_line(error)} Its columns are: {listing(columns)}."
            ) from None
    query = render("encode/rows", origin=origin, where=where, listed=listed, **rows)
    # Only a plain table is sure to be cheap to read twice, and to give the same rows both times.
    in_place = table is not None and table.kind == "table" and not where and not listed
    view = _comparable(db, db.scratch("rows", query, "VIEW" if in_place else "TABLE"))
    return Source(view, keys, description, description if table else None)


def _comparable(db: Database, rows: Sql) -> Sql:
    """The rows with their text compared byte for byte, and their items and segments in types that can be stored."""
    values = []
    for column, kind in db.columns(rows).items():
        value = Sql(column)
        if column in ("item", "segment"):
            storable = types.storable_type(db, Sql(f"SELECT {column} FROM {rows}"), str(kind))
            value, kind = (value, kind) if storable == str(kind) else (Sql(f"CAST({column} AS {storable})"), storable)
        values.append(Sql(f"""{value}{' COLLATE "binary"' * (str(kind) == "VARCHAR")} AS {column}"""))
    return nested(Sql(f"SELECT {commas(values)} FROM {rows}"))


def _selection(columns: dict[str, Any], called: str, settings: Settings) -> tuple[dict[str, Any], list[Sql], bool]:
    """The expressions for the item, the segment and each key; the keys' names; whether items come in lists."""

    def column(wanted: str, option: str) -> Sql:
        return syntax.name(require_column(wanted, columns, called, option))

    item = require_column(settings.item, columns, called, "--item")
    listed = columns[item].id in ("list", "array")
    if listed and (len(columns) == 1 or (settings.tid == Settings.tid and not find_column("tid", columns))):
        tids = [Sql("row_number() OVER ()")]
    else:
        tids = [column(tid, "--tid") for tid in settings.tid]
    keys = [Sql(f"tid_{number}") for number in range(1, len(tids) + 1)]
    values = {
        "item": syntax.name(item),
        "segment": settings.by and column(settings.by, "--by"),
        "tids": list(zip(tids, keys, strict=True)),
    }
    return values, keys, listed


def _default_table(db: Database, catalog: Catalog, settings: Settings) -> Table:
    if table := catalog.find("baskets"):
        return table
    needed = [*settings.tid, settings.item]
    columns = {row[:3]: row[3] for row in db.rows(render("catalog/columns"))}
    tables = catalog.user_tables()
    fitting = [one for one in tables if all(find_column(name, columns.get(one[:3], ())) for name in needed)]
    if len(fitting) > 1:
        raise ToolkitError(
            f"Several tables have the columns {listing(needed)}. "
            f"Give --table one of: {listing(map(catalog.shown, fitting))}."
        )
    if not fitting and tables:
        described = (f"{catalog.shown(one)} ({listing(columns.get(one[:3], ()))})" for one in tables)
        raise ToolkitError(
            f"There is no table 'baskets', and none with the columns {listing(needed)}. "
            f"Choose --table, --tid and --item from: {listing(described, 8)}."
        )
    return fitting[0] if fitting else catalog.require("baskets")
