"""Finds the table in rows that were laid out for people: a CSV file or a sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from toolkit.common.errors import ToolkitError
from toolkit.db.catalog import find_column
from toolkit.loading.attempt import (
    Attempt,
    Column,
    FileTable,
    Record,
    Records,
    UnclearColumns,
    cell,
    distinct_names,
    malformed,
    tidy,
)
from toolkit.loading.inference.readings import MISSING
from toolkit.loading.inference.words import ABSENT, PRESENT
from toolkit.loading.request import Request

HEAD_ROWS = 1000
MOST_COLUMNS = 20_000
TOTAL = r"(?i)\s*((grand |sub-? ?)?totals?|sum|summe|gesamt(summe)?|totaal|totale|итого|合计|合計)\s*:?\s*"

_MOST_TITLE_ROWS = 50


class Header(NamedTuple):
    names: list[str]  # "" where a column has none
    line: int  # the data starts below it
    fill_down: tuple[int, ...] = ()  # the places of keys that stand only on a basket's first line


def filled(cells: Iterable[str]) -> list[str]:
    return [text for text in map(str.strip, cells) if text]


def content(records: Iterable[Record], below: int | None) -> Iterator[Record]:
    """The rows below a line, without the blank ones."""
    return (record for record in records if record[0] > (below or 0) and "".join(record[1]).strip())


def head(records: Iterable[Record], request: Request) -> list[Record]:
    return list(islice(content(records, request.skip), HEAD_ROWS))


def wanted_columns(request: Request) -> list[str]:
    """The names that the header must hold."""
    if request.layout != "lines":
        return list(request.tid)
    keys = request.tid or ([] if request.numbered or request.split else ["tid"])
    return [*keys, request.item or "item"]


def column_names(cells: Iterable[str]) -> list[str]:
    return distinct_names(tidy(name) or f"column{at + 1}" for at, name in enumerate(cells))


def row_naming(wanted: list[str], rows: list[Record]) -> int | None:
    """The place of the first row that holds all the names."""
    for at, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        if wanted and all(find_column(tidy(name), column_names(cells)) for name in wanted):
            return at
    return None


def find_header(attempt: Attempt, label: str, rows: list[Record]) -> Header:
    request, wanted = attempt.request, wanted_columns(attempt.request)
    if not rows:
        raise ToolkitError(f"{label} is empty. Check the export that made it.")
    if request.header is False:
        names = [str(at + 1) for at in range(len(rows[0][1]))]
        return Header(names, rows[0][0] - 1, _keys_to_fill(attempt, names, rows))
    at = row_naming(wanted, rows)
    if at is None:
        at = 0 if request.skip is not None else titles(rows)
        names = [tidy(name) for name in rows[at][1]]
        for name in wanted:
            if not find_column(tidy(name), column_names(names)):
                raise UnclearColumns(label, name, names)
        if request.header is None:
            _check_is_header(label, rows[at], rows[at + 1 :])
    check_only_titles_above(request, label, rows, at)
    line, names = rows[at][0], [tidy(name) for name in rows[at][1]]
    while not names[-1]:
        names.pop()
    attempt.left_out["rows above the header"] += at
    named = [name.casefold() for name in names if name]
    for name in wanted if request.layout == "lines" else named:
        if named.count(tidy(name).casefold()) > 1:
            raise malformed(label, line, f"two columns are named {name!r}. Rename one, or give --skip.")
    if is_units(request, names, rows[at + 1 :]):
        attempt.left_out["rows of units"] += 1
        line = rows[at + 1][0]
    return Header(names, line, _keys_to_fill(attempt, names, list(content(rows, line))))


def is_key_on_first_lines(keys: Sequence[str]) -> bool:
    """Whether a column has each of its values once, and blanks below many of them."""
    given = list(filter(None, keys))
    followed = sum(bool(key) and not below for key, below in pairwise(keys))
    return followed > 1 and bool(keys[0]) and len(set(given)) == len(given) <= 5 * followed


def filled_down(keys: Iterable[str]) -> list[str]:
    above = ""
    return [above := key or above for key in keys]


def _keys_to_fill(attempt: Attempt, names: list[str], rows: list[Record]) -> tuple[int, ...]:
    request = attempt.request
    keys = [find_column(tidy(key), names) for key in request.tid or ["tid"]] if request.layout == "lines" else []
    places = tuple(names.index(key) for key in keys if key)
    values = ["".join(filled(cells[at] for at in places if at < len(cells))) for _, cells in rows]
    if request.fill_down is None and is_key_on_first_lines(values):
        attempt.notes.append("A row with no key belongs to the basket above it. If it does not, give --no-fill-down.")
        return places
    return places if request.fill_down else ()


def check_only_titles_above(request: Request, label: str, rows: list[Record], header: int) -> None:
    """Refuse to leave out a row above the header that looks like data: half of its cells come again below."""
    below = {text for _, cells in rows[header + 1 :] for text in filled(cells)} if header else set()
    for line, cells in rows[:header]:
        texts = filled(cells)
        could_be_data = request.layout == "baskets" or len(texts) == len(filled(rows[header][1]))
        if could_be_data and not texts[0].endswith(":") and 2 * len(below.intersection(texts)) >= len(texts):
            raise malformed(
                label,
                line,
                f"this looks like data, but the header is on line {rows[header][0]}. Give --no-header if all "
                f"the rows are data, or --skip {rows[header][0] - 1} to start at the header.",
            )


def titles(rows: list[Record]) -> int:
    """How many rows are titles or export details: a cell or two, above rows with more."""
    usual = sorted(len(filled(cells)) for _, cells in rows)[len(rows) // 2]
    for at, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        texts = filled(cells)
        count = len(texts) + (
            (len(texts) > 1 or len(cells) == 2) and not cells[0].strip()
        )  # an index column has no name
        if count > 2 or (count >= usual and not texts[0].endswith(":")):
            return at
    return 0


def is_units(request: Request, names: list[str], rows: list[Record]) -> bool:
    """Whether the first row has only short words such as kg or $, each above a column of numbers."""
    if len(rows) < 3:
        return False
    no_units = {""} if set(filled(rows[0][1])) == {"-"} else {*MISSING, *PRESENT, *ABSENT}
    units = {at: text for at, text in enumerate(map(str.strip, rows[0][1])) if text.lower() not in no_units}
    item = find_column(request.item or "item", names)
    if not units or (item and names.index(item) in units):
        return False
    below = [text for _, cells in rows[1:] for text in filled(cells[at] for at in units if at < len(cells))]
    is_unit = re.compile(r"[^\d]{1,10}").fullmatch
    return bool(below) and all(map(is_unit, units.values())) and all(re.match(r"-?\d", text) for text in below)


def _check_is_header(label: str, first: Record, rows: list[Record]) -> None:
    """A name does not come again among its column's values, as a value would."""
    line, names = first
    others = [cells for _, cells in rows if cells != names or names[0].isdecimal()]
    again = [
        name for at, name in enumerate(names) if name.strip() and any([name] == row[at : at + 1] for row in others)
    ]
    if len(again) * 2 >= len(filled(names)):
        raise malformed(
            label,
            line,
            f"this looks like data, not column names ({again[0]!r} comes again below). "
            "Give --no-header if it is data, --header if it is not, or --skip N to start lower.",
        )


def body(label: str, records: Iterable[Record], header: Header, totals: bool) -> Iterator[Record]:
    """The data rows, each checked to be as wide as the header."""
    width, above = len(header.names), [""] * len(header.names)
    for line, cells in content(records, header.line):
        if len(cells) != width and (filled(cells[width:]) or (len(cells) < width and not (totals and is_total(cells)))):
            raise malformed(
                label,
                line,
                f"expected {width} cells, found {len(cells)}. Mend the row, or quote a value that "
                "holds the separator. For a basket on each line, give --layout baskets.",
            )
        if header.fill_down and len(cells) >= width and not (totals and is_total(cells)):
            if not filled(cells[at] for at in header.fill_down):
                cells = [above[at] if at in header.fill_down else text for at, text in enumerate(cells)]
            above = cells
        yield line, cells if len(cells) >= width else filled(cells)[:1]  # a short row of totals has no item


def is_total(cells: list[str]) -> bool:
    word, *figures = filled(cells)
    return bool(re.fullmatch(TOTAL, word)) and all(re.fullmatch(r"[-+\d.,%$€£\s]*", figure) for figure in figures)


def source(attempt: Attempt, label: str, records: Records, header: Header, spooled: bool = True) -> FileTable:
    """The table below the header. Unless `spooled`, the caller fills in how to read it."""
    if len(header.names) > MOST_COLUMNS:
        raise malformed(label, header.line, f"over {MOST_COLUMNS:,} columns. Export a row for each item.")
    names = column_names(header.names)
    columns = {name: Column(cell(at), named=bool(header.names[at])) for at, name in enumerate(names)}
    table = attempt.spool(label, body(label, records(), header, attempt.request.totals is not False) if spooled else ())
    return FileTable(label, table, columns, lambda: content(records(), header.line), is_grid=True)
