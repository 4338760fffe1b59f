"""Weka's ARFF, dense or sparse. No maintained library reads both, row by row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from toolkit.common.errors import ToolkitError
from toolkit.loading.attempt import Attempt, Column, FileTable, Record, cell, distinct_names, malformed, tidy
from toolkit.loading.files import Input
from toolkit.loading.guessing.sample import FileSample, first_rows

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}},]|[^\s{{}},%'"][^\s{{}},%]*+|\S""")
_NEEDS_TOKENS = re.compile(r"""[\s{}%'"]|^,|,,|,$""")
_NUMBER = re.compile(r"[+-]?(\d++\.?\d*+|\.\d++)([eE][+-]?\d+)?")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class _Attribute(NamedTuple):
    name: str
    is_numeric: bool
    labels: dict[str, None] | None  # of a nominal attribute, in order

    @property
    def omitted(self) -> str:
        """What a sparse row means by leaving the attribute out."""
        return "0" if self.is_numeric else next(iter(self.labels or [""]))


def read(attempt: Attempt, file: Input) -> FileTable:
    attributes: list[_Attribute] = []
    table = attempt.spool(file.label, _records(file, attributes))
    names = distinct_names(tidy(attribute.name) for attribute in attributes)
    columns = {name: Column(cell(at), nominal=not attributes[at].is_numeric) for at, name in enumerate(names)}
    return FileTable(file.label, table, columns, lambda: _records(file, []))


def sample(attempt: Attempt, file: Input) -> FileSample:
    attributes: list[_Attribute] = []
    rows = [cells for _, cells in first_rows(_records(file, attributes))]
    return FileSample.of(distinct_names(tidy(attribute.name) for attribute in attributes), rows)


def _records(file: Input, attributes: list[_Attribute]) -> Iterator[Record]:
    """The data rows. The declarations that precede them go into `attributes`."""
    in_data = False
    with file.open() as text:
        for number, line in enumerate(map(str.strip, text), 1):
            if not line or line.startswith("%"):
                continue
            try:
                if in_data:
                    yield number, _row(line, attributes)
                else:
                    in_data = _declare(_tokens(line), attributes)
            except ValueError as problem:
                raise malformed(file.label, number, f"{problem}. Mend the line.") from None
    if not in_data:
        raise ToolkitError(f"{file.label} has no @data line. Check that it is a whole ARFF file.")


def _tokens(line: str) -> list[str]:
    tokens = []
    for match in _TOKEN.finditer(line):
        if match[0] in ("'", '"'):
            raise ValueError("a quote is not closed")
        if not match[0].startswith("%"):
            tokens.append(match[0])
    return tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _declare(tokens: list[str], attributes: list[_Attribute]) -> bool:
    """Take in one line of the header. True if the data starts after it."""
    keyword, *rest = tokens
    if rest[1:2] == [","]:  # Weka takes a comma for a space
        del rest[1]
    if keyword.lower() == "@relation":
        return False
    if keyword.lower() == "@data" and attributes and not rest:
        return True
    if keyword.lower() != "@attribute" or len(rest) < 2 or not tidy(_unquoted(rest[0])):
        raise ValueError("expected @relation, @attribute NAME TYPE or, after those, @data")
    kind = rest[1].lower()
    if kind not in ("{", "numeric", "real", "integer", "string", "date"):
        raise ValueError(f"the attribute type {rest[1][:40]!r} is not read")
    labels = dict.fromkeys(map(_unquoted, _values(_braced(rest[1:])))) if kind == "{" else None
    attributes.append(_Attribute(_unquoted(rest[0]), kind in ("numeric", "real", "integer"), labels))
    return False


def _braced(tokens: list[str]) -> list[str]:
    if tokens[-1] != "}":
        raise ValueError("expected the line to end with }")
    return tokens[1:-1]


def _values(tokens: list[str]) -> list[str]:
    """The values of a list that commas or spaces separate."""
    if "{" in tokens or "}" in tokens:
        raise ValueError("a brace is out of place (weights of rows are not read)")
    if any(a == b == "," for a, b in zip([",", *tokens], tokens, strict=False)):
        raise ValueError("a value is empty, where a missing one is written ?")
    return [token for token in tokens if token != ","]


def _row(line: str, attributes: list[_Attribute]) -> list[str]:
    if line.startswith("{"):
        return _sparse_row(_values(_braced(_tokens(line))), attributes)
    values = _values(_tokens(line)) if _NEEDS_TOKENS.search(line) else line.split(",")
    if len(values) != len(attributes):
        raise ValueError(f"expected {len(attributes)} values, found {len(values)}")
    return ["" if token == "?" else _checked(token, attributes[at]) for at, token in enumerate(values)]


def _sparse_row(pairs: list[str], attributes: list[_Attribute]) -> list[str]:
    cells, places = [attribute.omitted for attribute in attributes], pairs[::2]
    if len(pairs) % 2 or len(set(places)) < len(places):
        raise ValueError("expected pairs of an index and a value, each index once")
    for place, token in zip(places, pairs[1::2], strict=True):
        if not place.isdecimal() or int(place) >= len(attributes):
            raise ValueError(f"{place[:40]!r} is not an index from 0 to {len(attributes) - 1}")
        cells[int(place)] = "" if token == "?" else _checked(token, attributes[int(place)])
    return cells


def _checked(token: str, attribute: _Attribute) -> str:
    value = _unquoted(token)
    if attribute.labels is not None and value not in attribute.labels:
        raise ValueError(f"{value[:40]!r} is not a declared value of {attribute.name!r}")
    if attribute.is_numeric and not _NUMBER.fullmatch(value):
        raise ValueError(f"{value[:40]!r} is not a number, as {attribute.name!r} must be")
    return value
