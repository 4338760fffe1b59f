"""Excel workbooks, through calamine."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from toolkit.common.errors import ToolkitError, listing
from toolkit.db.catalog import find_column
from toolkit.loading.attempt import Attempt, FileTable, Record
from toolkit.loading.files import OLD_WORKBOOK, Input, archive
from toolkit.loading.guessing.sample import FileSample, first_rows
from toolkit.loading.inference import grid
from toolkit.loading.inference.basket_rows import find_columns

_MOST_CELLS = 100_000_000
# A cell with a formula and no value. Of the type "str", an empty value is the empty text.
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?:(?![^>]*t="str"[^>]*><f[^<]*(?:</f>)?<v))[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def read(attempt: Attempt, file: Input) -> FileTable:
    sheet = _sheet(attempt, file)
    label, records = f"{file.label}, sheet {sheet.name!r}", partial(_records, sheet)
    rows = grid.head(records(), attempt.request)
    if attempt.request.layout == "baskets":
        shape = find_columns(attempt, label, rows)
        _check_formulas(attempt, file, sheet, grid.Header([], shape.line))
        return FileTable(label, attempt.spool(label, grid.content(records(), shape.line)), shape.columns)
    header = grid.find_header(attempt, label, rows)
    _check_formulas(attempt, file, sheet, header)
    width = len(header.names)
    if sheet.width > width and attempt.request.layout == "lines":
        beside = (cells[width:] for _, cells in grid.content(records(), header.line))
        attempt.left_out["cells to the right of the header"] += sum(len(grid.filled(cells)) for cells in beside)
        return grid.source(attempt, label, lambda: ((line, cells[:width]) for line, cells in records()), header)
    return grid.source(attempt, label, records, header)


def sample(attempt: Attempt, file: Input) -> FileSample:
    rows = first_rows(grid.content(_records(_sheet(attempt, file)), attempt.request.skip))
    return FileSample.of_grid(attempt.request, rows, rows)


def _is_old(file: Input) -> bool:
    with file.open("rb") as stream:
        return stream.read(len(OLD_WORKBOOK)) == OLD_WORKBOOK


def _sheet(attempt: Attempt, file: Input) -> CalamineSheet:
    if not _is_old(file):  # whose sheets are small
        with archive(file) as parts:
            _check_extent(file, parts)
    try:
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            return _chosen_sheet(attempt, file, workbook)
    except CalamineError as error:
        raise ToolkitError(f"{file.label} is not a readable workbook ({error}). Save it again.") from None


def _check_formulas(attempt: Attempt, file: Input, sheet: CalamineSheet, header: grid.Header) -> None:
    """Refuse data that only a spreadsheet could work out: programs often save a formula without its value."""
    if _is_old(file):
        return
    with archive(file) as parts:
        cells = _UNCOMPUTED.findall(_sheet_xml(parts, sheet.name))
    if not cells:
        return
    totals = {line for line, row in grid.content(_records(sheet), header.line) if grid.is_total(row)}
    names = dict(enumerate(header.names, 1 + (sheet.start or (0, 0))[1]))
    for letters, line in cells:
        name = names.get(_column_number(letters))
        if int(line) >= header.line and int(line) not in totals and not find_column(name or "", attempt.request.ignore):
            raise ToolkitError(
                f"{file.label}, cell {(letters + line).decode()}: the formula was saved without its value. Open "
                f"the file in a spreadsheet and save it{f', or give --ignore {name!r}' if name else ''}."
            )


def _sheet_xml(parts: ZipFile, name: str) -> bytes:
    """The part of a workbook that holds a sheet's cells."""
    book = next(part for part in parts.namelist() if part.lower().endswith("workbook.xml"))
    links = next(part for part in parts.namelist() if part.lower().endswith("workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in ElementTree.fromstring(parts.read(links))}
    entry = next(
        one for one in ElementTree.fromstring(parts.read(book)).iterfind(".//{*}sheet") if one.get("name") == name
    )
    target = targets[next(value for key, value in entry.items() if key.endswith("}id"))]
    return parts.read(next(part for part in parts.namelist() if part.lower().endswith(target.lower().lstrip("/"))))


def _column_number(letters: bytes) -> int:
    """1 for A, 27 for AA."""
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))


def _check_extent(file: Input, parts: ZipFile) -> None:
    """calamine holds a sheet's whole rectangle in memory, however few cells are filled."""
    for part in parts.namelist():
        with parts.open(part) as stream:
            corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', stream.read(4096))
        if corner and _column_number(corner[1]) * int(corner[2]) > _MOST_CELLS:
            raise ToolkitError(
                f"{file.label} has a sheet that spans over {_MOST_CELLS:,} cells, to "
                f"{(corner[1] + corner[2]).decode()}. Delete the stray cells, or save it as CSV."
            )


def _chosen_sheet(attempt: Attempt, file: Input, workbook: CalamineWorkbook) -> CalamineSheet:
    """The sheet that was named, or the only visible one that can hold the data."""
    request, sheet_named = attempt.request, partial(workbook.get_sheet_by_name, load_merged_cells=True)
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if request.sheet is not None:
        if name := find_column(request.sheet, names):
            return sheet_named(name)
        raise ToolkitError(f"{file.label} has no sheet {request.sheet!r}. Give --sheet one of: {listing(names)}.")
    hidden = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]
    sheets = [sheet_named(name) for name in names if name not in hidden]
    sheets = [sheet for sheet in sheets if sheet.start is not None]
    if hidden and not sheets:
        raise ToolkitError(
            f"{file.label} shows only empty sheets. For a hidden one: {request.command(sheet=hidden[0])}"
        )
    if not sheets:
        raise ToolkitError(f"{file.label} is empty. Check the export that made it.")
    wanted = grid.wanted_columns(request)
    named = [sheet for sheet in sheets if grid.row_naming(wanted, grid.head(_records(sheet), request)) is not None]
    chosen, *others = named or [sheet for sheet in sheets if sheet.width > 1] or sheets
    if others:
        raise ToolkitError(
            f"{file.label} has several sheets: {listing(names)}. Choose one: {request.command(sheet=chosen.name)}"
        )
    if len(sheets) > 1 or hidden:
        unread = listing([*(sheet.name for sheet in sheets if sheet is not chosen), *hidden])
        attempt.notes.append(f"Read sheet {chosen.name!r} of {file.label}, and not: {unread}.")
    return chosen


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    """A cell that is merged down over several rows belongs to each of them."""
    if sheet.start is None:
        return
    merged: dict[int, list[tuple[int, int]]] = {}  # first row -> (column, last row)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        merged.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[str, int]] = {}  # column -> (text, last row)
    for at, values in enumerate(sheet.iter_rows()):
        cells = [value if isinstance(value, str) else _text(value) for value in values]
        carried |= {left: (cells[left], bottom) for left, bottom in merged.get(at, []) if 0 <= left < len(cells)}
        for left, (text, bottom) in carried.items():
            if at <= bottom:
                cells[left] = text
        yield at + 1, cells


def _text(value: object) -> str:
    """Excel has only one kind of number, and shows 15 digits of it."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
    return str(value).lower() if isinstance(value, bool) else str(value)
