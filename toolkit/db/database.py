"""The one place where SQL runs: tracing, transactions and scratch tables."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import cached_property
from typing import Any

import duckdb

from toolkit.db.catalog import Catalog
from toolkit.db.connections import Connection, plain_errors
from toolkit.db.quoting import Sql, commas, folded, literal, name, nested

Relation = duckdb.DuckDBPyRelation
Row = Any  # a tuple


class Database:
    """One piece of work on a connection. With `trace`, `script` collects statements that repeat it on later data."""

    def __init__(self, connection: Connection, trace: bool = False) -> None:
        self.connection = connection
        self.script: list[str] | None = [] if trace else None
        self._scratch: dict[Sql, str] = {}  # name -> TABLE or VIEW
        self._registered: list[str] = []
        self._variables: dict[str, None] = {}
        self._has_written = False

    def run(self, statement: Sql) -> int:
        """Execute one statement or several. Returns the rows that the last one wrote."""
        if self.script is not None:
            self.script.append(statement.rstrip(";") + ";")
        written = self.connection.execute(statement).fetchall()
        return written[0][0] if written else 0

    def write(self, statement: Sql, in_script: Sql | None = None) -> None:
        """Change the user's database. From here on, a failure aborts a caller's transaction."""
        self._has_written = True
        if in_script is None or self.script is None:
            self.run(statement)
        else:
            self.connection.execute(statement)
            self.script.append(in_script)

    def figure(self, stem: str, query: Sql) -> Sql:
        """A query's one value, for use in other queries: a constant, or in a script a variable."""
        if self.script is None:
            return literal(self.value(query))
        self._variables[variable := f"toolkit_{stem}"] = None
        self.run(Sql(f"SET VARIABLE {variable} = {nested(query)}"))
        return Sql(f"getvariable('{variable}')")

    def guard(self, faults: Sql, message: str) -> None:
        """Make the script fail if a query has rows. The caller has checked today's data."""
        if self.script is not None:
            self.script.append(f"SELECT error({literal(message)})\nWHERE EXISTS {nested(faults)};")

    def heading(self, title: str) -> None:
        if self.script is not None:
            self.script.append(f"-- ===== {title} =====")

    def within(self, database: str | None) -> "Database":
        """The same work, with an attached database as the home of the results."""
        if database is None:
            return self
        other = copy(self)
        other.catalog = self.catalog.within(database)
        return other

    def rows(self, query: Sql) -> list[Row]:
        return self.connection.execute(query).fetchall()

    def row(self, query: Sql) -> Row:
        return self.rows(query)[0]

    def value(self, query: Sql) -> Any:
        return self.row(query)[0]

    def count(self, table: Sql) -> int:
        return self.value(Sql(f"SELECT count(*) FROM {table}"))

    def relation(self, query: Sql) -> Relation:
        """A lazy result. A query that does not bind fails here without aborting an open transaction."""
        return self.connection.sql(query)

    def columns(self, table: Sql) -> dict[str, Any]:
        """Column names and their DuckDB types."""
        relation = self.relation(Sql(f"SELECT * FROM {table}"))
        return dict(zip(relation.columns, relation.types, strict=True))

    def detached(self, query: Sql) -> Relation:
        """The query's rows as a relation that outlives the scratch tables it was computed from."""
        return self.copied(self.relation(query))

    def copied(self, relation: Relation) -> Relation:
        """The rows of a relation of any connection, as one of this."""
        return projected(self.connection.from_arrow(relation.to_arrow_table()), retyped(relation))

    def scratch(self, stem: str, query: Sql, kind: str = "TABLE") -> Sql:
        """A temporary table or view, dropped when the transaction ends."""
        table = Sql(self._free_name(stem))
        self.run(Sql(f"CREATE TEMP {kind} {table} AS\n{query}"))
        self._scratch[table] = kind
        return table

    def append(self, table: Sql, query: Sql) -> int:
        """Add a query's rows to a scratch table, and return their number."""
        return self.run(Sql(f"INSERT INTO {table}\n{query}"))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Work that stays out of the script, and whose scratch tables are dropped when it ends."""
        script, self.script, before = self.script, None, set(self._scratch)
        yield
        self.drop(*(table for table in reversed(self._scratch) if table not in before))
        self.script = script

    def register(self, stem: str, data: object) -> Sql:
        """A Python object (frame, Arrow data, relation) as a table, until the transaction ends."""
        table = self._free_name(stem)
        self.connection.register(table, data)
        self._registered.append(table)
        return Sql(table)

    def drop(self, *tables: Sql) -> None:
        if tables:
            self.run(Sql(";\n".join(f"DROP {self._scratch.pop(table)} temp.main.{table}" for table in tables)))

    @cached_property
    def catalog(self) -> Catalog:
        """The connection's tables, as they were when this was first asked for."""
        return Catalog(self.connection)

    @cached_property
    def _taken(self) -> set[str]:
        """Names that a scratch table must neither replace nor shadow."""
        return {folded(table.name) for table in self.catalog.tables}

    def _free_name(self, stem: str) -> str:
        free, copy = f"toolkit_{stem}", 1
        while free in self._taken:
            copy += 1
            free = f"toolkit_{stem}_v{copy}"
        self._taken.add(free)
        return free

    def in_transaction(self) -> bool:
        """Outside one, every statement gets an id of its own."""
        return len({self.value(Sql("SELECT txid_current()")) for _ in range(2)}) == 1

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Joins the caller's open transaction, if there is one, without ending it."""
        with plain_errors():
            own = not self.in_transaction()
            try:
                if own:
                    self.run(Sql("BEGIN"))
                yield
                self.heading("Clean up")
                self.drop(*reversed(self._scratch))
                self._unregister()
                if own:
                    self.run(Sql("COMMIT"))
            except BaseException:
                with suppress(duckdb.Error):  # in an aborted transaction, the caller's rollback cleans up
                    if own:
                        self._scratch.clear()
                        self.connection.execute("ROLLBACK")
                    elif self._has_written:  # DuckDB has no savepoints, and the half must not be committed
                        self.connection.execute("SELECT error('the work was interrupted')").fetchall()
                    self.drop(*reversed(self._scratch))
                    self._unregister()
                raise

    def _unregister(self) -> None:
        while self._registered:
            self.connection.unregister(self._registered.pop())
        while self._variables:
            self.run(Sql(f"RESET VARIABLE {self._variables.popitem()[0]}"))

    def setting(self, setting: str) -> Any:
        return self.value(Sql(f"SELECT current_setting({literal(setting)})"))


def column_of(table: Sql, column: Sql) -> Sql:
    """The query of one column."""
    return Sql(f"SELECT {column} FROM {table}")


def projected(relation: Relation, select_list: Sql) -> Relation:
    return relation.project(str(select_list))  # anything but a plain str is taken for a column name


def retyped(relation: Relation) -> Sql:
    """A select list that gives a relation's columns back the types that a trip through Arrow loses."""
    columns = zip(relation.columns, relation.types, strict=True)
    return commas(Sql(f"CAST({name(column)} AS {kind}) AS {name(column)}") for column, kind in columns)
