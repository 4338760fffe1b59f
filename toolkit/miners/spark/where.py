"""Carries a --where from DuckDB's SQL to Spark's with the same meaning, or refuses it."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import duckdb
import sqlglot
from sqlglot import exp

from toolkit.common.errors import UsageError
from toolkit.db import quoting, user_sql
from toolkit.db.templates import render

_DATE_PARTS = ("Year", "Quarter", "Month", "Day", "Hour", "Minute")
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Mod)
_COMPARISONS = (exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In, exp.Between)
_CARRIED = {
    *(kind.__name__ for kind in _ARITHMETIC + _COMPARISONS),
    *("Column", "Identifier", "Literal", "Boolean", "Null", "Paren", "DataType", "Var", "Interval"),
    *("And", "Or", "Not", "Is", "Neg", "Abs", "Floor", "Ceil", "Rand", "Case", "If", "Coalesce", "Nullif"),
    *("Like", "ILike", "StartsWith", "EndsWith", "Contains", "Lower", "Upper", "Length", "DPipe"),
    *("CurrentDate", *_DATE_PARTS),
}

TypeOf = Callable[..., str]  # the type that DuckDB gives some expressions together


def for_spark(text: str, no_rows: Any) -> str:
    """The condition in Spark's SQL. `no_rows` is an empty Arrow table with the source's columns."""
    user_sql.expression(text, "--where")
    try:
        tree = sqlglot.parse_one(text, dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        raise _refusal(text) from None
    for node in tree.walk():
        if not _is_carried(node):
            raise _refusal(node.sql("duckdb"))
    with duckdb.connect() as connection:
        source = connection.from_arrow(no_rows)

        def type_of(*parts: Any) -> str:
            try:
                return str(source.project(exp.func("coalesce", *parts, "NULL").sql("duckdb")).types[0])
            except duckdb.Error:  # Spark will name the fault
                return ""

        casts = [cast for node in tree.walk() for cast in _casts(node, type_of)]
    for operand, kind in casts:
        operand.replace(cast := exp.Cast(to=exp.DataType.build(kind)))
        cast.set("this", operand)
    tree = exp.paren(tree, copy=False)
    for node in reversed(list(tree.dfs())):
        _match_text_functions(node)
    return tree.sql("spark", comments=False).replace("${", "\\u0024{")  # Spark would fill in ${name}


def _is_carried(node: Any) -> bool:
    if isinstance(node, exp.Cast):  # to an integer, DuckDB rounds and Spark cuts
        return node.to.is_type("date", "timestampntz", "timestamp", "double")
    if isinstance(node, exp.Extract):
        return node.name.title() in _DATE_PARTS
    return type(node).__name__ in _CARRIED


def _casts(node: Any, type_of: TypeOf) -> list[tuple[Any, str]]:
    """The casts that DuckDB makes unasked. Left alone, Spark widens a FLOAT, and divides DECIMALs as such."""
    if isinstance(node, exp.Case):
        tests = [node.this, *(branch.this for branch in node.args["ifs"])] if node.this else []
        results = [*(branch.args["true"] for branch in node.args["ifs"]), *filter(None, [node.args.get("default")])]
        groups = [tests, results] if tests else [results]
    elif isinstance(node, exp.If) and not isinstance(node.parent, exp.Case):
        groups = [list(node.iter_expressions())[1:]]
    elif isinstance(node, (*_ARITHMETIC, *_COMPARISONS, exp.Coalesce, exp.Nullif, exp.DPipe)):
        groups = [list(node.iter_expressions())]
    else:
        return []
    if isinstance(node, exp.DPipe):  # each writes fractions and times in its own way
        if any(type_of(part).startswith(("FLOAT", "DOUBLE", "DECIMAL", "TIME")) for part in groups[0]):
            raise _refusal(node.sql("duckdb"))
        return []
    casts = []
    for operands in groups:
        kind = type_of(node) if isinstance(node, _ARITHMETIC) else type_of(*operands)
        if kind.startswith("DECIMAL(38") and isinstance(node, _ARITHMETIC):  # Spark would round it
            raise _refusal(node.sql("duckdb"))
        casts += [(operand, kind) for operand in operands if kind in ("FLOAT", "DOUBLE")]
    return casts


def _match_text_functions(node: Any) -> None:
    if isinstance(node, exp.Lower | exp.Upper):
        node.replace(_in_case(node.key, node.this))
    elif isinstance(node, exp.Like | exp.ILike):  # only Spark takes a backslash for an escape
        sides = node.this, exp.func("replace", node.expression, *map(exp.Literal.string, ["\\", "\\\\"]))
        text, pattern = (_in_case("lower", side) if isinstance(node, exp.ILike) else side for side in sides)
        node.replace(exp.Like(**node.args | {"this": text, "expression": pattern}))


def _in_case(case: str, text: Any) -> Any:
    """Text in upper or lower case, letter by letter as DuckDB has it. Spark would make SS of ß."""
    return exp.Anonymous(this="translate", expressions=[text, *map(exp.Literal.string, _case_table(case))])


@cache
def _case_table(case: str) -> tuple[str, str]:
    with duckdb.connect() as connection:
        query = render("miners/spark/case_table", case=quoting.Sql(case), last=sys.maxunicode)
        return connection.execute(query).fetchall()[0]


def _refusal(part: str) -> UsageError:
    return UsageError(
        f"--where: {part} cannot be carried to Spark with the same meaning. "
        "Write it with comparisons and arithmetic, or filter a Spark DataFrame and mine that."
    )
