"""Checks the SQL that users write in options. sqlglot is loaded on demand, so a plain run does not pay for it."""

import re

import duckdb

from toolkit.common.errors import UsageError, first_line
from toolkit.db.quoting import Sql, folded, nested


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


def words(text: str) -> set[str]:
    """The names and keywords in some SQL, folded."""
    encoded, kinds = text.encode(), (duckdb.token_type.identifier, duckdb.token_type.keyword)
    starts = (encoded[at:].decode() for at, kind in duckdb.tokenize(text) if kind in kinds)
    return {folded(word) for start in starts for word in re.findall(r'^"?(\w+)', start)}
