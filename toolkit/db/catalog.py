"""Finds tables and columns by name. Asking the catalog, unlike trying a query, cannot abort a transaction."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from toolkit.common.errors import ToolkitError, listing
from toolkit.db import quoting, user_sql
from toolkit.db.connections import Connection
from toolkit.db.quoting import Sql, folded
from toolkit.db.templates import render

PRIVATE = "_toolkit_"  # starts the name of every table and view that is ours and no part of the interface


class Table(NamedTuple):
    database: str
    schema: str
    name: str
    kind: str  # "table" or "view"


class Catalog:
    """The tables of a connection at one moment."""

    def __init__(self, connection: Connection) -> None:
        self.tables = [Table(*row) for row in connection.execute(render("db/catalog/tables")).fetchall()]
        [context] = connection.execute(render("db/catalog/context")).fetchall()
        self.database, self.schema, search_path, databases, self.read_only, self.file = context
        self._is_current = True
        self._databases = {folded(database) for database in databases}
        self._path = [["temp"], [self.database, self.schema]]
        self._path += [user_sql.name_parts(entry) for entry in search_path.split(",") if entry]
        self._path += [[self.database, "main"]]

    def within(self, database: str) -> "Catalog":
        """The same tables, with an attached database in the place of the current one."""
        other = copy(self)
        other.database, other.read_only, other._is_current = database, False, False
        return other

    def find(self, text: str) -> Table | None:
        """The table that `text` names, taken first as a plain name and then as SQL (`shop.lines`)."""
        if table := self._lookup([text]):
            return table
        return self._lookup(user_sql.name_parts(text)) if "." in text or '"' in text else None

    def require(self, text: str) -> Table:
        if table := self.find(text):
            return table
        raise ToolkitError(
            f"There is no table {text!r}. Give --table one of: {listing(map(self.shown, self.user_tables()))}."
            if self.user_tables()
            else f"There is no table {text!r}, nor any other. Check --db, or fill it with toolkit load."
        )

    def _lookup(self, parts: list[str]) -> Table | None:
        *qualifier, wanted = (folded(part) for part in parts)
        named = [table for table in self.tables if folded(table.name) == wanted]
        for place in [qualifier] if qualifier else self._path:
            found = [table for table in named if self._is_in(table, [folded(part) for part in place])]
            if len(found) > 1 and qualifier:  # a schema and a database share the name
                choices = listing(quoting.name(*table[:3]) for table in found)
                raise ToolkitError(f"{'.'.join(parts)} could be either of: {choices}. Give --table the whole name.")
            if found:
                return found[0]
        return None

    def _is_in(self, table: Table, place: list[str]) -> bool:
        database, schema = folded(table.database), folded(table.schema)
        return (
            place == [database, schema]
            or (place == [schema] and table.database == self.database)
            or (place == [database] and schema == "main")
        )

    def has_database(self, name: str) -> bool:
        return folded(name) in self._databases

    def in_schema(self, schema: str) -> dict[str, Table]:
        """What a schema of the current database holds, by folded name."""
        place = [folded(self.database), folded(schema)]
        return {folded(table.name): table for table in self.tables if self._is_in(table, place)}

    def user_tables(self) -> list[Table]:
        """Everything but our results."""
        results = {table[:2] for table in self.tables if table.name.startswith(PRIVATE)}
        return [
            table
            for table in self.tables
            if not table.name.startswith(PRIVATE) and not (table.kind == "view" and table[:2] in results)
        ]

    def schema_parts(self, schema: str) -> list[str]:
        """A schema of the current database, with the database's name where it alone would be ambiguous.

        That is `mined` in `mined.duckdb`; and `main` beside temporary tables, whose schema has that name too.
        """
        beside_temporary = folded(schema) == "main" and any(table.database == "temp" for table in self.tables)
        return (
            [self.database, schema]
            if beside_temporary or self.has_database(schema) or not self._is_current
            else [schema]
        )

    def sql(self, table: Table) -> Sql:
        """A name for the table that also holds in a renamed copy of the file, where that is possible."""
        shadowed = any(other.database == "temp" and folded(other.name) == folded(table.name) for other in self.tables)
        if table.database != self.database or shadowed or self.has_database(table.schema):
            return quoting.name(*table[:3])
        return quoting.name(table.schema, table.name)

    def shown(self, table: Table) -> str:
        """The shortest text from which `find` gives the table."""
        for text in (table.name, f"{table.schema}.{table.name}"):
            with suppress(ToolkitError):
                if self.find(text) == table:
                    return text
        return quoting.name(*table[:3])


def find_column(wanted: str, columns: Iterable[str]) -> str | None:
    """The column of that name, regardless of case and stray spaces."""
    matches = [column for column in columns if column.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in matches else next(iter(matches), None)


def require_column(wanted: str, columns: Iterable[str], where: str, option: str) -> str:
    columns = list(columns)
    if (column := find_column(wanted, columns)) is None:
        raise ToolkitError(f"{where} has no column {wanted!r}. Give {option} one of: {listing(columns)}.")
    return column
