"""Whatever the user gave as a source, as one query of (segment, tid_1, ..., item) rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import duckdb

from toolkit.baskets import python_sources
from toolkit.common.errors import ToolkitError, UsageError, first_line, listing
from toolkit.db import quoting, types, user_sql
from toolkit.db.catalog import Table, find_column, require_column
from toolkit.db.database import Database, column_of
from toolkit.db.quoting import Sql, nested
from toolkit.db.templates import render

_SAMPLED_ROWS = 10_000


@dataclass(frozen=True)
class SourceOptions:
    """Which rows and columns to read. Each field is the flag of that name."""

    query: str | None = None
    tid: tuple[str, ...] = ("tid",)
    item: str = "item"
    where: str | None = None
    by: str | None = None


class SourceColumns(NamedTuple):
    """The columns that the options name, as the source spells them."""

    tids: list[str]  # none if each row is a basket
    item: str
    segment: str | None
    listed: bool  # the item column holds lists

    @property
    def keys(self) -> list[Sql]:
        """The names that the parts of the key go by from here on."""
        return [Sql(f"tid_{number}") for number in range(1, max(len(self.tids), 1) + 1)]


@dataclass(frozen=True)
class Source:
    rows: Sql  # can be read any number of times, with the same result
    keys: list[Sql]
    description: str
    table: str | None  # set if the source is a table or view that a later command can find again

    def sample(self, mined_rows: int) -> Sql:
        """A query of some baskets' hashes, by which to tell later whether others overlap those that were mined."""
        highest = min(2**64 * _SAMPLED_ROWS // mined_rows, 2**64 - 1)
        return render("baskets/sample", rows=self.rows, keys=self.keys, highest=Sql(f"{highest}::UBIGINT"))


def choose_columns(is_list: Mapping[str, bool], options: SourceOptions, called: str = "The source") -> SourceColumns:
    """Find the options' columns among a source's, which are given with whether each holds lists."""
    item = require_column(options.item, is_list, called, "--item")
    keyless = len(is_list) == 1 or (options.tid == SourceOptions.tid and not find_column("tid", is_list))
    tids = [] if is_list[item] and keyless else [require_column(tid, is_list, called, "--tid") for tid in options.tid]
    return SourceColumns(tids, item, options.by and require_column(options.by, is_list, called, "--by"), is_list[item])


def list_columns(db: Database, origin: Sql) -> dict[str, bool]:
    """For each column, whether it holds lists."""
    return {column: kind.id in ("list", "array") for column, kind in db.columns(origin).items()}


def open_source(db: Database, data: object, options: SourceOptions) -> Source:
    """Read a table name, a relation, a frame, Arrow data, a list of baskets, or by default the table `baskets`."""
    table = None
    if options.query:
        if data is not None:
            raise UsageError("Give --table or --query, not both.")
        origin, description = user_sql.select(options.query, "--query"), options.query
    elif data is None or isinstance(data, str):
        table = _default_table(db, options) if data is None else db.catalog.require(data)
        origin, description = db.catalog.sql(table), db.catalog.shown(table)
    elif db.script is not None:
        raise UsageError("--show-sql needs a table or --query: a script cannot read a Python object.")
    else:
        origin, description = python_sources.registered(db, data, options.item), f"<{type(data).__name__}>"
    where = options.where and user_sql.expression(options.where, "--where")
    is_list = list_columns(db, origin)
    chosen = choose_columns(is_list, options, f"Table {description}" if table else "The source")
    query = render(
        "baskets/rows",
        origin=origin,
        where=where,
        listed=chosen.listed,
        item=quoting.name(chosen.item),
        segment=chosen.segment and quoting.name(chosen.segment),
        tids=list(zip(map(quoting.name, chosen.tids), chosen.keys, strict=False)),
    )
    if where:
        try:
            db.relation(query)
        except duckdb.Error as error:
            raise misfit_where(first_line(error), is_list) from None
    # Only a plain table is sure to be cheap to read twice, and to give the same rows both times.
    in_place = table is not None and table.kind == "table" and not where and not chosen.listed
    rows = _comparable(db, db.scratch("rows", query, "VIEW" if in_place else "TABLE"))
    return Source(rows, chosen.keys, description, description if table else None)


def misfit_where(cause: str, columns: Iterable[str]) -> ToolkitError:
    return ToolkitError(f"--where does not fit the source: {cause} Its columns are: {listing(columns)}.")


def _comparable(db: Database, rows: Sql) -> Sql:
    """The rows with their text compared byte for byte, and their items and segments in types that can be stored."""
    columns = []
    for column, kind in db.columns(rows).items():
        is_key = column.startswith("tid")
        storable = str(kind) if is_key else types.storable_type(db, column_of(rows, Sql(column)), str(kind))
        columns.append((Sql(column), storable != str(kind) and Sql(storable), storable == "VARCHAR"))
    return nested(render("baskets/comparable", rows=rows, columns=columns))


def _default_table(db: Database, options: SourceOptions) -> Table:
    catalog = db.catalog
    if table := catalog.find("baskets"):
        return table
    needed = [*options.tid, options.item]
    columns = {row[:3]: row[3] for row in db.rows(render("db/catalog/columns"))}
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
