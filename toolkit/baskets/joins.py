"""Adds the columns of other tables or files to a source, without adding or losing a row."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from toolkit.common.errors import ToolkitError, UsageError, first_line, listing
from toolkit.db import types
from toolkit.db.catalog import find_column
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal, name, nested
from toolkit.db.templates import render

_TEXT_FILES = (".csv", ".tsv", ".txt")


class Join(NamedTuple):
    source: str  # a table, or the whole path of a file
    keys: list[list[str]]  # each is a column of the baskets, and the one that it equals in the source
    unmatched: int = 0  # rows of the baskets


class Joined(NamedTuple):
    rows: Sql
    joins: list[Join]

    @property
    def marks(self) -> list[Sql]:
        """For each join, a column that is NULL in the rows that it did not match."""
        return [_mark(number) for number in range(len(self.joins))]


def join_all(db: Database, origin: Sql, sources: Sequence[str], on: Sequence[str]) -> Joined:
    """Join the sources in order. Each `--on` goes to the next of them that it fits; a lone source takes them all."""
    joined, waiting = Joined(origin, []), list(on)
    for place, text in enumerate(sources):
        source = _located(db, text)
        ours, theirs = db.columns(joined.rows), _columns(db, source)
        shared = [[column, other] for column in ours if (other := find_column(column, theirs))]
        keys = [_key(given, ours, theirs) for given in waiting[: len(waiting) if len(sources) == 1 else 1]]
        is_due = len(waiting) >= len(sources) - place
        if keys and not all(keys) and is_due:
            own = listing(column for column in ours if column not in joined.marks)
            raise ToolkitError(
                f"--on {waiting[keys.index([])]} does not fit --join {text}. Give one of the baskets' columns "
                f"({own}), then =, then one of its own ({listing(theirs)})."
            )
        if keys and all(keys) and (is_due or keys != shared):
            del waiting[: len(keys)]
        elif len(keys := shared) != 1:
            names = listing(column for column, _ in shared) if shared else "no column"
            raise ToolkitError(
                f"--join {text} shares {names} with the baskets. "
                f"Say which to match with --on COLUMN, or --on OURS=THEIRS. Its columns are: {listing(theirs)}."
            )
        joined = _add(db, joined, Join(source, keys), copy_files=True)
    if waiting:
        raise UsageError(f"--on {waiting[0]} has no --join to go with. Give at most one --on for each --join.")
    return joined


def join_again(db: Database, origin: Sql, joins: Iterable[Join], copy_files: bool = True) -> Joined:
    """Repeat those of an earlier run's joins whose keys these baskets have."""
    joined = Joined(origin, [])
    for join in joins:
        ours = db.columns(joined.rows)
        keys = [[find_column(column, ours) or "", other] for column, other in join.keys]
        if all(column for column, _ in keys):
            joined = _add(db, joined, Join(_located(db, join.source), keys), copy_files)
    return joined


def _key(on: str, ours: Iterable[str], theirs: Iterable[str]) -> list[str]:
    """The two columns that an `--on` names, if there are such."""
    left, _, right = on.partition("=")
    column, other = find_column(left, ours), find_column(right or left, theirs)
    return [column, other] if column and other else []


def _located(db: Database, text: str) -> str:
    if table := db.catalog.find(text):
        return db.catalog.shown(table)
    path = Path(text).expanduser()
    if not path.is_file():
        tables = listing(map(db.catalog.shown, db.catalog.user_tables()))
        raise ToolkitError(f"--join {text} is neither a table nor a file. The tables are: {tables}.")
    if not path.name.lower().removesuffix(".gz").endswith((".parquet", *_TEXT_FILES)):
        raise ToolkitError(f"--join reads CSV and Parquet files. Save {text} as one of those.")
    return str(path.resolve())


def _read(db: Database, source: str, as_text: Sequence[str] = (), sniffed_rows: int = -1) -> Sql:
    if table := db.catalog.find(source):
        return db.catalog.sql(table)
    values = {"parquet": source.lower().endswith(".parquet"), "sniffed_rows": sniffed_rows}
    return render("baskets/joined_file", path=literal(source), as_text=list(map(literal, as_text)), **values)


def _columns(db: Database, source: str) -> dict[str, Any]:
    try:
        columns = db.columns(_read(db, source, sniffed_rows=100))
    except duckdb.Error as error:
        raise _unreadable(source, first_line(error)) from None
    if len(columns) == 1 and not db.catalog.find(source):
        raise _unreadable(source, "it is empty, has one column, or has rows of uneven length")
    return columns


def _unreadable(source: str, cause: str) -> ToolkitError:
    return ToolkitError(
        f"--join cannot read {source}: {cause.rstrip('.')}. "
        "Save it as CSV in UTF-8, with a header and the same columns in every row; or as Parquet."
    )


def _add(db: Database, joined: Joined, join: Join, copy_files: bool) -> Joined:
    ours = db.columns(joined.rows)
    table = _read(db, join.source, [other for column, other in join.keys if str(ours[column]) == "VARCHAR"])
    if copy_files and not db.catalog.find(join.source):
        try:
            table = db.scratch("joined", Sql(f"FROM {table}"))
        except duckdb.InvalidInputException as error:
            raise _unreadable(join.source, first_line(error)) from None
    theirs = db.columns(table)
    keys = [_comparable(column, ours[column], other, theirs[other]) for column, other in join.keys]
    repeated = render("baskets/repeated_key", table=table, keys=[other for _, other in keys])
    db.guard(repeated, f"{join.source} has several rows for one key, which would multiply the baskets' rows.")
    for key, rows in db.rows(repeated):
        raise ToolkitError(
            f"--join {join.source} has {rows:,} rows for {listing(other for _, other in join.keys)} = {key}, which "
            "would multiply the baskets' rows. Join a table or view with one row for each, or give another --on."
        )
    query = render(
        "baskets/joined",
        origin=joined.rows,
        table=table,
        keys=keys,
        added=_added(join, ours, theirs),
        mark=_mark(len(joined.joins)),
    )
    return Joined(nested(query), [*joined.joins, join])


def _added(join: Join, ours: Mapping[str, Any], theirs: Iterable[str]) -> list[tuple[Sql, Sql]]:
    """The source's columns and their new names. One that the baskets have already is called `products.name`."""
    stem = Path(join.source).name.split(".")[0] if Path(join.source).is_absolute() else join.source
    return [(name(column), name(f"{stem}.{column}" if find_column(column, ours) else column)) for column in theirs]


def _comparable(column: str, kind: Any, other: str, other_kind: Any) -> tuple[Sql, Sql]:
    """The two sides of a key. Different types meet as text, so that 7 is '7' and not '007'."""
    if kind.id in ("list", "array"):
        raise ToolkitError(f"--join cannot match {column}, which holds lists. Unnest them with --query.")
    sides = (name("baskets", column), str(kind)), (name("joined", other), str(other_kind))
    alike = kind == other_kind or {kind.id, other_kind.id} <= types.INTEGERS
    if alike and str(kind) != "VARCHAR":
        return sides[0][0], sides[1][0]
    ours, theirs = (Sql(f'{types.plain_text(*side)} COLLATE "binary"') for side in sides)
    return ours, theirs


def _mark(number: int) -> Sql:
    return Sql(f"toolkit_matched_{number}")
