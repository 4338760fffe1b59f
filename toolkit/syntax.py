"""Turns users' names, values and fragments into SQL that is safe to splice.

sqlglot is loaded on demand: a plain run does not pay for it.
"""

import string
from collections.abc import Iterable

import duckdb

from toolkit.errors import UsageError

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


def expression(text: str, option: str) -> Sql:
    """The user's text, checked by DuckDB's own parser to be one expression."""
    try:
        duckdb.SQLExpression(text)
    except duckdb.Error as error:
        raise UsageError(
            f"{option} must be one SQL expression, such as \"store = 'north'\": {first_line(error)}"
        ) from None
    return nested(Sql(text))


def select(text: str, option: str) -> Sql:
    """The user's text, checked to be one SELECT, as a subquery."""
    try:
        # On a connection of its own, since a syntax error would abort the caller's transaction.
        with duckdb.connect(config={"enable_external_access": False}) as parser:
            statements = parser.extract_statements(text)
    except duckdb.Error as error:
        raise UsageError(f"{option} must be one SELECT: {first_line(error)}") from None
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise UsageError(f"{option} must be one SELECT and nothing else.")
    encoded = text.encode()  # tokens are placed in bytes
    ends = [at for at, _ in duckdb.tokenize(text) if encoded[at : at + 1] == b";"]
    return nested(Sql(encoded[: ends[0]].decode() if ends else text))


def ordering(text: str, option: str) -> Sql:
    """The user's text, checked to be the terms of an ORDER BY, so that more terms can follow it."""
    try:
        duckdb.SQLExpression(f"row_number() OVER (ORDER BY {text}\n, 1)")
        select(f"SELECT 1 ORDER BY {text}\n, 1", option)
    except (duckdb.Error, UsageError):
        raise UsageError(f'{option} must be a column, or terms such as "lift DESC, count", not {text!r}.') from None
    return Sql(text + "\n")


def name_parts(text: str) -> list[str]:
    """The parts of a table name as SQL would read it: `shop."Order Lines"` has two."""
    import sqlglot

    try:
        return [part.name for part in sqlglot.to_table(text, dialect="duckdb").parts]
    except (sqlglot.errors.SqlglotError, ValueError):
        return [text]


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
