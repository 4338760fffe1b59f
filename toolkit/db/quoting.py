"""Turns names and values into SQL that is safe to splice."""

import string
from collections.abc import Iterable

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


class Sql(str):
    """Text that is known to be SQL. Templates accept no other string."""

    __slots__ = ()


def name(*parts: str) -> Sql:
    """A quoted, possibly qualified, identifier."""
    return Sql(".".join('"' + part.replace('"', '""') + '"' for part in parts))


def folded(identifier: str) -> str:
    """An identifier as DuckDB compares it: A is a, but Ä is not ä."""
    return identifier.translate(_ASCII_LOWER)


def literal(value: object) -> Sql:
    """A constant. Bound parameters would make DuckDB import pandas, and could not be replayed."""
    if value is None:
        return Sql("NULL")
    if isinstance(value, bool | int):
        return Sql(str(value).lower())
    if isinstance(value, float):
        return Sql(f"CAST('{value!r}' AS DOUBLE)")
    if isinstance(value, list | tuple):
        return Sql(f"[{commas(map(literal, value))}]")
    return Sql("'" + str(value).replace("'", "''").replace("\0", "' || chr(0) || '") + "'")


def commas(parts: Iterable[Sql]) -> Sql:
    return Sql(", ".join(parts))


def nested(query: Sql) -> Sql:
    """A query in parentheses. The line breaks keep a trailing comment from swallowing the last one."""
    return Sql(f"(\n{query}\n)")
