"""The first rows of a file, and what can be said of each column's values."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice
from typing import Any, Literal, NamedTuple

from toolkit.db.catalog import find_column
from toolkit.loading.attempt import Record, tidy
from toolkit.loading.inference import cells, grid
from toolkit.loading.inference.readings import MISSING
from toolkit.loading.inference.words import ID_NAME
from toolkit.loading.request import Request

Kind = Literal["empty", "whole", "amount", "date", "list", "text"]

_BLANK = set(MISSING) - {"none"}
_KINDS: dict[Kind, re.Pattern[str]] = {
    "date": re.compile(
        r"(?i)(\d{4}[-/.]\d\d?[-/.]\d\d?|(19|20)\d\d-[01]\d|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}"
        r"|\d\d?[- ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ,]+\d{2,4}"
        r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?,? \d{4}|(19|20)\d\d[01]\d[0-3]\d)([ T,].*)?"
        r"|\d\d?:\d\d(:\d\d)?( ?[ap]m)?"
    ),
    "whole": re.compile(r"-?\d+(\.0)?"),
    "amount": re.compile(r"[-+]?([$€£¥₹]|R\$|Rp\.?)? ?-?[\d.,]*\d([eE][-+]\d+)?( ?([$€£¥%]|EUR|USD|GBP|kr|zł))?"),
}


class Guess(NamedTuple):
    """One way to read a file."""

    flags: dict[str, Any]
    basket: list[str]  # one that it gives
    is_clear: bool  # nothing in the values speaks against it, or for another of its kind
    is_far_fetched: bool = False
    notes: tuple[str, ...] = ()


def kind_of(values: Iterable[str]) -> Kind:
    """What nearly all of some filled cells are."""
    some = list(dict.fromkeys(values))[:300]
    if some and cells.are_lists(some):
        return "list"
    fitting = (kind for kind, form in _KINDS.items() if sum(map(bool, map(form.fullmatch, some))) >= 0.95 * len(some))
    return next(fitting, "text") if some else "empty"


@dataclass(eq=False)
class Values:
    """A column of the sample."""

    name: str
    cells: Sequence[str]  # "" where a value is missing
    is_list: bool = False  # by its type. The cells are then written as lists

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.cells))

    @cached_property
    def kind(self) -> Kind:
        return "list" if self.is_list else kind_of(self.counts)

    @cached_property
    def filled(self) -> float:
        return self.counts.total() / max(len(self.cells), 1)

    @cached_property
    def joining_mark(self) -> str | None:
        return cells.joining_mark([*filter(None, self.cells[:2000])]) if self.kind in ("text", "amount") else None

    @cached_property
    def is_words(self) -> bool:
        """Whether the values read as names, and not as codes."""
        worded = (" " in value or not re.search(r"\d|[-_][a-z]", value) for value in self.counts)
        return self.kind == "text" and 2 * sum(worded) > len(self.counts)

    @property
    def names_its_rows(self) -> bool:
        is_unique = len(self.counts) == len(self.cells) > 1
        return is_unique and self.kind in ("whole", "text") and not self.joining_mark

    def decides(self, other: "Values") -> bool:
        """Whether a value here nearly always goes with the same value there, as a product does with its category."""
        pairs = Counter(pair for pair in zip(self.cells, other.cells, strict=True) if all(pair))
        usual = {mine: count for (mine, _), count in reversed(pairs.most_common())}
        return pairs.total() - sum(usual.values()) <= 0.05 * (pairs.total() - len(usual))


@dataclass
class FileSample:
    columns: list[Values] = field(default_factory=list)  # none if the rows are ragged
    rows: list[Record] = field(default_factory=list)  # as a file of baskets would be read; none if it has columns only
    flags: dict[str, Any] = field(default_factory=dict)  # that read the columns so

    @classmethod
    def of(cls, names: Sequence[str], rows: Sequence[Sequence[str]], lists: Iterable[str] = ()) -> "FileSample":
        columns = zip(names, zip(*rows, strict=False), strict=False)
        return cls([Values(name, _texts(column), name in set(lists)) for name, column in columns])

    @classmethod
    def of_grid(cls, request: Request, rows: list[Record], basket_rows: list[Record]) -> "FileSample":
        """The rows of a text file or a sheet, which may have titles and a header."""
        rows = rows[grid.titles(rows) if rows and request.skip is None else 0 :]
        if len(rows) < 2:
            return cls(rows=basket_rows)
        first = rows[0][1]
        data = [row for _, row in rows[1 + grid.is_units(request, first, rows[1:]) :] if not grid.is_total(row)]
        regular = [row for row in data if len(row) == len(first)]
        if len(regular) < 0.9 * len(data) or not regular:
            return cls(rows=basket_rows)
        names = grid.column_names(first)
        sample = cls.of(names, [row for row in regular if row != first] or regular)
        if request.header is False or (request.header is None and _is_data(first, regular, sample.columns)):
            sample = cls.of([str(at + 1) for at in range(len(first))], [first, *regular])
            sample.flags["header"] = False
        sample.rows = basket_rows
        return sample

    def column(self, name: str) -> Values | None:
        found = find_column(tidy(name), [column.name for column in self.columns])
        return next((column for column in self.columns if column.name == found), None)

    def row_key(self, among: Iterable[Values]) -> tuple[str, ...]:
        """The column, if any, that names each row: by its name, or by values that are numbered alike."""
        unique = [column for column in among if column.names_its_rows]
        named = [column for column in unique if ID_NAME.fullmatch(column.name)]
        return tuple(column.name for column in named or [one for one in unique if one is self.columns[0]])[:1]


def most_rows(width: int) -> int:
    """Enough to show keys that repeat far apart, and few enough to judge in a moment."""
    return min(max(400_000 // max(width, 1), 100), 50_000)


def first_rows(rows: Iterable[Record]) -> list[Record]:
    rows = iter(rows)
    taken = list(islice(rows, 100))
    return taken + list(islice(rows, most_rows(max((len(cells) for _, cells in taken), default=1)) - 100))


def runs(values: Iterable[object]) -> int:
    return sum(1 for _ in groupby(values))


def _texts(column: Sequence[str | None]) -> list[str]:
    plain = {cell: "" if (text := (cell or "").strip()).lower() in _BLANK else text for cell in set(column)}
    return [plain[cell] for cell in column]


def _is_data(first: list[str], rows: list[list[str]], columns: list[Values]) -> bool:
    """Whether half of a row's cells are like the values below them. A name is not."""

    def fits(cell: str, column: Values) -> bool:
        if cell in column.counts or (column.joining_mark and column.joining_mark in cell):
            return True
        if column.joining_mark:
            return any(cell in cells.parts(other, column.joining_mark) for other in column.counts)
        if column.kind == "list":
            return cell[:1] in "[{"
        is_mark = column.kind == "whole" and (column.filled < 1 or "0" in column.counts) and len(column.counts) < 12
        return column.kind != "text" and not is_mark and kind_of([cell]) in (column.kind, "whole")

    verdicts = [fits(cell.strip(), column) for cell, column in zip(first, columns, strict=True) if cell.strip()]
    return 2 * sum(verdicts) >= len(verdicts) or rows.count(first) * 5 > len(rows)
