"""Changes settings of a whole database for a while, also when calls on several of its connections overlap."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import duckdb

from toolkit.db.connections import Connection
from toolkit.db.quoting import literal


@dataclass(eq=False)
class _Change:
    """One setting of one database. The last of its users puts the original back."""

    cursor: Connection  # of its own, since the caller's transaction may get aborted
    key: str
    original: object
    users: int = 0

    def current(self) -> object:
        with suppress(duckdb.ConnectionException):  # the caller may have closed the connection
            return _read(self.cursor, self.key)
        return None


_changes: list[_Change] = []
_lock = threading.Lock()


@contextmanager
def borrowed(connection: Connection, **wanted: object) -> Iterator[None]:
    """Hold the settings until the block ends. Those given as None are left alone."""
    with ExitStack() as stack:
        for key, value in wanted.items():
            if value is not None and (change := _apply(connection, key, value)):
                stack.callback(_release, change)
        yield


def _apply(connection: Connection, key: str, value: object) -> _Change | None:
    """Set a value, and return the change to release; None if the setting had that value already.

    Nothing tells which database a connection belongs to, except that it sees the new value.
    """
    with _lock:
        others = {change: change.current() for change in _changes if change.key == key}
        original = _read(connection, key)
        connection.execute(f"SET {key} = {literal(value)}")
        if _read(connection, key) == original:
            return None
        change = next((change for change, before in others.items() if change.current() != before), None)
        if change is None:
            _changes.append(change := _Change(connection.cursor(), key, original))
        change.users += 1
        return change


def _release(change: _Change) -> None:
    with _lock:
        change.users -= 1
        if not change.users:
            _changes.remove(change)
            with suppress(duckdb.Error), change.cursor:
                _restore(change)


def _restore(change: _Change) -> None:
    """Put the original back. DuckDB shows sizes cut to one decimal, so only RESET restores the default
    exactly, and a size that is set back as shown can come out a tenth lower, unless a digit is added.
    """
    key, original = change.key, change.original
    for statement in (f"RESET {key}", f"SET {key} = {literal(original)}"):
        change.cursor.execute(statement)
        if change.current() == original:
            return
    change.cursor.execute(f"SET {key} = {literal(str(original).replace(' ', '5 '))}")


def _read(connection: Connection, key: str) -> object:
    return connection.execute(f"SELECT current_setting({literal(key)})").fetchall()[0][0]
