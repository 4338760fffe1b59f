"""Delimited text: CSV, TSV, and the basket files of FIMI and SPMF."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from toolkit.common.errors import ToolkitError
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.loading.attempt import LONGEST_ROW, UNREADABLE, Attempt, FileTable, Record, malformed, too_long
from toolkit.loading.files import Input
from toolkit.loading.guessing.sample import FileSample, first_rows
from toolkit.loading.inference import grid
from toolkit.loading.inference.basket_rows import find_columns
from toolkit.loading.request import Request, separator_name

_CANDIDATES = ",;\t|"
_DIRECTIVES = ("@ITEM=", "@CONVERTED_FROM", "@RELATION", "@ATTRIBUTE", "```")
_SPMF_LINE = re.compile(r"(?:[\d \t]|(?<= )-[12](?!\d)|<\d+>)+(:-?[\d.]+:[-\d. ]+)?\n?")
_SPMF_EXTRAS = re.compile(r" -[12]\b|<\d+>|:.*")  # the separators of a sequence, its times, and utilities
_ORANGE_COUNTS = re.compile(r"[^,=]+= *0+(\.0*)? *(?=,|$)|= *[\d.]+ *(?=,|$)")  # an item with a count of 0, or a count
_SPMF_COMMENTS = ("#", "%", "@", "```")


def read(attempt: Attempt, file: Input) -> FileTable:
    with _opened(attempt, file) as (attempt, file, start):
        return (_basket_file if attempt.request.layout == "baskets" else _table_file)(attempt, file, start)


def sample(attempt: Attempt, file: Input) -> FileSample:
    with _opened(attempt, file) as (attempt, file, start):
        request, basket_rows = attempt.request, []
        separator = request.separator or _table_separator(replace(request, layout="table", tid=()), file, start)
        if (
            not request.separator
            and not any(separator in line for line in start)
            and file.suffix not in (".csv", ".tsv")
        ):
            separator = " "
        with suppress(_UnclearSeparator):
            basket_rows = first_rows(
                grid.content(_basket_lines(request, file, start).records(strict=False), request.skip)
            )
        rows = first_rows(grid.content(_records(file.label, _lines(file), separator, strict=False), request.skip))
        found = FileSample.of_grid(request, [] if _is_decorated(file, start) else rows, basket_rows)
        found.flags |= {"separator": " "} if separator == " " else {}
        return found


@contextmanager
def _opened(attempt: Attempt, file: Input) -> Iterator[tuple[Attempt, Input, list[str]]]:
    """The attempt with what the file says of itself, the file in UTF-8, and its first lines."""
    file, request = file.for_duckdb(attempt.temporary()), attempt.request
    start = list(islice((line for line in _lines(file) if not line.startswith(_DIRECTIVES)), grid.HEAD_ROWS))
    if "".join(start[:3]).count("\0") * 10 > len("".join(start[:3])):
        raise file.undecodable()
    if hint := re.fullmatch(r'"?sep=(.)"?[,;\s]*', "".join(start[:1])):  # Excel's note to itself
        request = replace(request, separator=request.separator or hint[1], skip=request.skip or 1)
    limit = csv.field_size_limit(LONGEST_ROW)
    try:
        yield replace(attempt, request=request), file, start
    finally:
        csv.field_size_limit(limit)


def _lines(file: Input) -> Iterator[str]:
    with file.open() as text:
        for number, line in enumerate(iter(partial(text.readline, LONGEST_ROW + 1), ""), 1):
            if len(line) > LONGEST_ROW:
                raise too_long(file.label, number)
            yield line


def _records(label: str, lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[Record]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise malformed(
            label, line, 'a quote is not closed at the end of its value. Write a quote inside one as "".'
        ) from None


def _duckdb_reads(attempt: Attempt, table: Sql) -> bool:
    """Assumed at first. On a careful attempt, only the files that DuckDB gives up on are read slowly."""
    if not attempt.careful:
        return True
    with suppress(*UNREADABLE):
        return bool(attempt.probe.rows(render("loading/read_all", table=table)))
    return False


def _table_file(attempt: Attempt, file: Input, start: list[str]) -> FileTable:
    separator = attempt.request.separator or _table_separator(attempt.request, file, start)
    rows = grid.head(_records(file.label, _lines(file), separator, strict=False), attempt.request)
    header = grid.find_header(attempt, file.label, rows)
    table = render(
        "loading/read_csv", file=file, separator=literal(separator), skip=header.line, width=len(header.names)
    )
    # DuckDB counts rows where we count lines.
    differs = any("\n" in "".join(cells) for line, cells in rows if line <= header.line)
    differs |= any(line.count('"') % 2 for line in start[: header.line])
    quick = not differs and not header.fill_down and separator != " " and _duckdb_reads(attempt, table)
    source = grid.source(attempt, file.label, lambda: _records(file.label, _lines(file), separator), header, not quick)
    source.separator = separator
    if quick:
        source.table = table
        for at, (name, column) in enumerate(source.columns.items()):
            source.columns[name] = column._replace(value=Sql(f"cell{at}"))
    return source


def _table_separator(request: Request, file: Input, start: list[str]) -> str:
    """The separator that reveals the wanted columns, or else gives the most rows of one width."""
    wanted = grid.wanted_columns(request)

    def merit(separator: str) -> tuple[bool, bool, int, int]:
        rows = grid.head(_records(file.label, start[: (request.skip or 0) + 200], separator, strict=False), request)
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        named = grid.row_naming(wanted, rows) is not None
        return named and (separator != " " or len(wanted) > 1), separator != " " and count > 0, count, width

    return max(_CANDIDATES + (" " if wanted else ""), key=merit)


class _UnclearSeparator(ToolkitError):
    pass


class _BasketLines(NamedTuple):
    """How the lines of a basket file are read."""

    file: Input
    separator: str
    comments: tuple[str, ...]
    extras: re.Pattern[str] | None  # what a line holds besides its items

    def records(self, strict: bool = True) -> Iterator[Record]:
        lines = ("\n" if line.startswith(self.comments) else line for line in _lines(self.file))
        bare = map(partial(self.extras.sub, ""), lines) if self.extras else lines
        return _records(self.file.label, bare, self.separator, strict)


def _is_decorated(file: Input, start: list[str]) -> bool:
    """Whether the lines are in a form that only files of baskets have."""
    plain = [line for line in start if line.strip() and not line.startswith(_SPMF_COMMENTS)]
    is_spmf = bool(plain) and all(map(_SPMF_LINE.fullmatch, plain))
    return file.suffix == ".basket" or (
        is_spmf and any(map(_SPMF_EXTRAS.search, plain)) and any(" " in line for line in plain)
    )


def _basket_lines(request: Request, file: Input, start: list[str]) -> _BasketLines:
    data = [line for line in start[request.skip or 0 :] if line.strip()]
    plain = [line for line in data if not line.startswith(_SPMF_COMMENTS)]
    is_spmf = bool(plain) and all(map(_SPMF_LINE.fullmatch, plain))
    separator = request.separator or (" " if is_spmf else _basket_separator(request, file, data))
    extras = (_SPMF_EXTRAS if is_spmf else _ORANGE_COUNTS) if _is_decorated(file, data) else None
    return _BasketLines(file, separator, _SPMF_COMMENTS if is_spmf and separator == " " else _DIRECTIVES, extras)


def _basket_file(attempt: Attempt, file: Input, start: list[str]) -> FileTable:
    lines = _basket_lines(attempt.request, file, start)
    _, separator, comments, extras = lines
    if extras is _SPMF_EXTRAS:
        attempt.notes.append("A line is one basket. SPMF's separators, times and utilities are left out.")
    shape = find_columns(attempt, file.label, grid.head(lines.records(strict=False), attempt.request))
    table = render(
        "loading/read_basket_lines",
        file=file,
        skip=shape.line,
        separator=literal(separator),
        spaces=separator == " ",
        marks=literal(sorted({ord(comment[0]) for comment in comments})),
    )
    if extras or not separator.isascii() or '"' in "".join(start) or not _duckdb_reads(attempt, table):
        names = _item_names(attempt, file, comments)
        rows = grid.content(lines.records(), shape.line)
        named = ((line, [names.get(text.strip(), text) for text in cells]) for line, cells in rows)
        table = attempt.spool(file.label, named if names else rows)
    return FileTable(file.label, table, shape.columns, separator=separator)


def _basket_separator(request: Request, file: Input, lines: list[str]) -> str:
    """The mark that most lines hold outside quotes. Spaces count only where there is no other."""
    bare = [line.strip(" \n") for line in re.sub(r'"[^"]*"', "q", "".join(lines)).split("\n")]
    counts = Counter({mark: sum(mark in line for line in bare) for mark in _CANDIDATES})
    (best, most), (rival, fewer) = counts.most_common(2)
    spaced = sum(" " in line for line in bare)
    if counts["\t"] * 2 > most:
        return "\t"
    if not most and (not spaced or file.suffix not in (".csv", ".tsv")):
        return " " if spaced else "\t" if file.suffix == ".tsv" else ","
    if not most or (most * 10 < spaced and file.suffix != ".csv"):
        best, rival = " ", best
    elif fewer * 2 <= most:
        return best
    raise _UnclearSeparator(
        f"{file.label}: the separator could be a {separator_name(best)} or a {separator_name(rival)}. "
        f"Name it: {request.command(separator=best)}"
    )


def _item_names(attempt: Attempt, file: Input, comments: tuple[str, ...]) -> dict[str, str]:
    """What SPMF's `@ITEM=id=name` lines call the items."""
    names: dict[str, str] = {}
    for number, line in enumerate(_lines(file), 1):
        if line.startswith("@ITEM="):
            code, _, name = (part.strip() for part in line.removeprefix("@ITEM=").partition("="))
            if not code or not name or names.setdefault(code, name) != name:
                raise malformed(file.label, number, "expected @ITEM=id=name, once for each id. Mend the line.")
        elif line.startswith(comments):
            attempt.left_out["comment lines"] += 1
    return names
