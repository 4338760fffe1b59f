"""Whatever the user gave as a source, as one query of (segment, tid_1, ..., item) rows."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import duckdb

from toolkit.baskets import joins, python_sources
from toolkit.baskets.joins import Join, Joined
from toolkit.common.errors import ToolkitError, UsageError, first_line, listing
from toolkit.db import quoting, types, user_sql
from toolkit.db.catalog import Table, find_column, require_column
from toolkit.db.database import Database, column_of
from toolkit.db.quoting import Sql, nested
from toolkit.db.templates import render

ATTRIBUTES = ("label", "category", "customer", "value")
_SAMPLED_ROWS = 10_000


@dataclass(frozen=True)
class SourceOptions:
    """Which rows and columns to read. Each field is the flag of that name."""

    query: str | None = None
    tid: tuple[str, ...] = ("tid",)
    item: str = "item"
    where: str | None = None
    by: str | None = None
    join: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    label: str | None = None
    category: str | None = None
    customer: str | None = None
    value: str | None = None

    @property
    def attributes(self) -> dict[str, str]:
        """The columns that describe items and baskets, by what they hold. No miner sees them."""
        return {attribute: column for attribute in ATTRIBUTES if (column := getattr(self, attribute))}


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
    details: Sql  # the rows with their attributes
    joins: list[Join]
    unmatched: list[Sql]  # for each join, the query of the number of rows that it did not match

    def sample(self, mined_rows: int | Sql) -> Sql:
        """A query of some baskets' hashes, by which to tell later whether others overlap those that were mined."""
        return render("baskets/sample", rows=self.rows, keys=self.keys, wanted=_SAMPLED_ROWS, mined_rows=mined_rows)


def choose_columns(is_list: Mapping[str, bool], options: SourceOptions, called: str = "The source") -> SourceColumns:
    """Find the options' columns among a source's, which are given with whether each holds lists."""
    item = require_column(options.item, is_list, called, "--item")
    keyless = len(is_list) == 1 or (options.tid == SourceOptions.tid and not find_column("tid", is_list))
    tids = [] if is_list[item] and keyless else [require_column(tid, is_list, called, "--tid") for tid in options.tid]
    return SourceColumns(tids, item, options.by and require_column(options.by, is_list, called, "--by"), is_list[item])


def list_columns(db: Database, origin: Sql) -> dict[str, bool]:
    """For each column, whether it holds lists."""
    return {column: kind.id in ("list", "array") for column, kind in db.columns(origin).items()}


def open_source(db: Database, data: object, options: SourceOptions, earlier_joins: Sequence[Join] = ()) -> Source:
    """Read a table name, a relation, a frame, Arrow data, a list of baskets, or by default the table `baskets`.

    The joins of an earlier run are repeated if the options name a column that the source lacks.
    """
    db.heading("Read and number the baskets")
    origin, description, table = _origin(db, data, options)
    called = f"Table {description}" if table else "The source"
    joined, plain = joins.join_all(db, origin, options.join, options.on), None
    if joined.joins or earlier_joins or options.attributes:
        with suppress(ToolkitError):
            plain = _rows(
                db, Joined(origin, []), replace(options, label=None, category=None, customer=None, value=None), called
            )
    if earlier_joins and not plain:
        joined = joins.join_again(db, origin, earlier_joins)
    query, chosen = _rows(db, joined, options, called)
    # Only a plain table is sure to be cheap to read twice, and to give the same rows both times.
    in_place = table is not None and table.kind == "table" and not options.where and not chosen.listed
    in_place = in_place and not any(_is_view(db, join.source) for join in joined.joins)
    details = db.scratch("rows", query, "VIEW" if in_place else "TABLE")
    rows = db.scratch("rows", plain[0], "VIEW") if plain and in_place else details  # mining then skips the joins
    unmatched = db.row(render("baskets/unmatched", rows=details, marks=joined.marks)) if options.join else ()
    counted = [join._replace(unmatched=count) for join, count in zip(joined.joins, unmatched, strict=False)]
    each_unmatched = [render("baskets/unmatched", rows=details, marks=[mark]) for mark in joined.marks]
    rows = _comparable(db, rows)
    details = _comparable(db, details, options.attributes) if options.attributes else rows
    return Source(rows, chosen.keys, description, description if table else None, details, counted, each_unmatched)


def with_segments(db: Database, origin: Sql, by: str | None) -> Sql:
    """The source with a column for `--by`, if that is an expression such as `week > 26`."""
    if not by or re.fullmatch(r"[\w .]*", by) or find_column(by, db.columns(origin)):
        return origin
    query = render("baskets/computed", origin=origin, value=user_sql.expression(by, "--by"), column=quoting.name(by))
    try:
        db.relation(query)
    except duckdb.Error as error:
        raise misfit("--by", first_line(error), db.columns(origin)) from None
    return nested(query)


def _origin(db: Database, data: object, options: SourceOptions) -> tuple[Sql, str, Table | None]:
    """The source as SQL, in words, and as a table if it is one."""
    if options.query:
        if data is not None:
            raise UsageError("Give --table or --query, not both.")
        return user_sql.select(options.query, "--query"), options.query, None
    if data is None or isinstance(data, str):
        table = _default_table(db, options) if data is None else db.catalog.require(data)
        return db.catalog.sql(table), db.catalog.shown(table), table
    if db.script is not None:
        raise UsageError("--show-sql needs a table or --query: a script cannot read a Python object.")
    named = list(filter(None, [*options.tid, options.by, options.customer]))
    return python_sources.registered(db, data, options.item, named), f"<{type(data).__name__}>", None


def _is_view(db: Database, text: str) -> bool:
    table = db.catalog.find(text)
    return table is not None and table.kind == "view"


def _rows(db: Database, joined: Joined, options: SourceOptions, called: str) -> tuple[Sql, SourceColumns]:
    origin = with_segments(db, joined.rows, options.by)
    where = options.where and user_sql.expression(options.where, "--where")
    is_list = {column: listed for column, listed in list_columns(db, origin).items() if column not in joined.marks}
    chosen, attributes = choose_columns(is_list, options, called), []
    for attribute, column in options.attributes.items():
        if chosen.listed and attribute != "customer":
            raise ToolkitError(f"--{attribute} needs a row for each item, not lists. Unnest them with --query.")
        attributes.append((quoting.name(require_column(column, is_list, called, f"--{attribute}")), Sql(attribute)))
    query = render(
        "baskets/rows",
        origin=origin,
        where=where,
        listed=chosen.listed,
        item=quoting.name(chosen.item),
        segment=chosen.segment and quoting.name(chosen.segment),
        tids=list(zip(map(quoting.name, chosen.tids), chosen.keys, strict=False)),
        more=attributes + [(mark, mark) for mark in joined.marks],
    )
    if where:
        try:
            db.relation(query)
        except duckdb.Error as error:
            raise misfit("--where", first_line(error), is_list) from None
    return query, chosen


def misfit(option: str, cause: str, columns: Iterable[str]) -> ToolkitError:
    return ToolkitError(f"{option} does not fit the source: {cause} Its columns are: {listing(columns)}.")


def _comparable(db: Database, rows: Sql, attributes: Collection[str] = ()) -> Sql:
    """The rows with their text compared byte for byte, and their items and segments in types that can be stored."""
    columns = []
    for column, kind in db.columns(rows).items():
        is_stored = column in ("item", "segment")
        if not (is_stored or column.startswith("tid") or column in attributes):
            continue
        storable = types.storable_type(db, column_of(rows, Sql(column)), str(kind)) if is_stored else str(kind)
        columns.append((Sql(column), storable != str(kind) and Sql(storable), storable == "VARCHAR"))
    return nested(render("baskets/comparable", rows=rows, columns=columns))


def _default_table(db: Database, options: SourceOptions) -> Table:
    catalog = db.catalog
    if table := catalog.find("baskets"):
        return table
    needed = [*options.tid] if options.join else [*options.tid, options.item]
    columns = {row[:3]: row[3] for row in db.rows(render("db/catalog/columns"))}
    tables = [table for table in catalog.user_tables() if table not in map(catalog.find, options.join)]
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
