"""Makes sense of rows that each list one basket: is there a title, a header, a column that is no item?"""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from toolkit.common.errors import ToolkitError, UsageError, listing
from toolkit.db.catalog import find_column
from toolkit.db.quoting import Sql
from toolkit.loading.attempt import TEXTS, Attempt, Column, Record, cell, malformed, tidy
from toolkit.loading.inference.grid import TOTAL, check_only_titles_above, filled, row_naming
from toolkit.loading.inference.words import ID_NAME

_ITEMS_NAME = re.compile(r"(?i)(item|product|article|sku)(s|\(s\))?([ _]?(list|names?))?")
_SERIES_WORD = re.compile(r"(?i)(items?|products?|prod|article|sku|col|column|field|var|unnamed:|[vx])?[ _.#-]*")
_TITLE = re.compile(r".*:( .*)?|(?i:.*\b(report|export(ed)?|generated|created)\b.*)")


class BasketColumns(NamedTuple):
    line: int  # the baskets start below it
    columns: dict[str, Column]  # the keys, and the list `item`, drawn from the list `cells`


def find_columns(attempt: Attempt, label: str, rows: list[Record]) -> BasketColumns:
    request = attempt.request
    if request.item:
        raise UsageError("With --layout baskets every cell is an item. For one column, give --layout lines.")
    if not rows:
        return BasketColumns(request.skip or 0, {"item": Column(Sql("cells"), TEXTS)})
    at = _header_place(attempt, label, rows)
    names = [] if at is None else [tidy(name) for name in rows[at][1]]
    if at is None and request.skip is None:
        _check_no_title(label, rows)
    line, baskets = (request.skip or 0, rows) if at is None else (rows[at][0], rows[at + 1 :])
    if at is not None:
        attempt.left_out.update({"rows above the header": at, "header rows": 1})
    tid = request.tid or (("tid",) if find_column("tid", names) and not request.numbered else ())
    keys = {name: _place(label, name, names, "--tid") for name in tid}
    dropped = {*keys.values(), *(_place(label, name, names, "--ignore") for name in request.ignore)}
    if not request.numbered:
        dropped |= _check_columns(attempt, label, names, [cells for _, cells in baskets], dropped)
    items = [[text for at, text in enumerate(cells) if at not in dropped] for _, cells in baskets]
    _check_not_packed(attempt, label, items)
    if (
        not request.numbered
        and request.totals is not False
        and baskets
        and re.fullmatch(TOTAL, filled(baskets[-1][1])[0])
    ):
        line_of_total, cells = baskets[-1]
        if len(filled(cells)) > 1 and all(_stem(text.replace(".", "")) == "" for text in filled(cells)[1:]):
            raise malformed(label, line_of_total, "this looks like totals. Remove it, or give --no-totals.")
    columns = {name: Column(cell(place)) for name, place in keys.items()}
    return BasketColumns(line, {**columns, "item": Column(_without(sorted(dropped)), TEXTS)})


def _stem(text: str) -> str | None:
    """What stands before a closing number: `Item ` of `Item 12`."""
    stem = text.rstrip("0123456789")
    return stem.casefold() if stem != text else None


def _header_place(attempt: Attempt, label: str, rows: list[Record]) -> int | None:
    request = attempt.request
    if request.header is False:
        return None
    named = row_naming([name for name in (*request.tid, *request.ignore) if not name.isdecimal()], rows)
    if named is not None or request.header:
        check_only_titles_above(request, label, rows, named or 0)
        return named or 0
    for at in range(min(len(rows) - 1, 10)):
        (line, cells), below = rows[at], [cells for _, cells in rows[at + 1 :]]
        if at == 0 and _names_the_items(cells, below):
            return at
        if (stem := _series_stem(cells, below)) is not None:
            if not _SERIES_WORD.fullmatch(stem):
                raise malformed(
                    label,
                    line,
                    f"{listing(filled(cells), 4)} could be a basket or the names of columns. "
                    f"Give --no-header if it is a basket, or else {f'--skip {line - 1} ' * (at > 0)}--header.",
                )
            check_only_titles_above(request, label, rows, at)
            return at
        if len(filled(cells)) > 2:
            break
    return None


def is_known_header(cells: list[str], rows: list[list[str]]) -> bool:
    """Whether a first row is left out as a header with no flag."""
    stem = _series_stem(cells, rows)
    return _names_the_items(cells, rows) or (stem is not None and bool(_SERIES_WORD.fullmatch(stem)))


def _names_the_items(cells: list[str], rows: list[list[str]]) -> bool:
    """Whether the cells are names such as `id, items`, which no basket holds."""
    names, items = filled(cells), {text for row in rows for text in filled(row)}
    known = all(ID_NAME.fullmatch(name) or _ITEMS_NAME.fullmatch(name) for name in names)
    return known and items.isdisjoint(names) and any(map(_ITEMS_NAME.fullmatch, names))


def _series_stem(cells: list[str], rows: list[list[str]]) -> str | None:
    """The `item ` of cells that count up, as `Item 1, Item 2, ...` do, with nothing like them in the baskets."""
    names = filled(cells)
    stem, count = Counter(map(_stem, names)).most_common(1)[0]
    if stem is None or count < max(2, len(names) - 3) or len(cells) < max(len(filled(row)) for row in rows):
        return None
    numbers = [name[len(name.rstrip("0123456789")) :].lstrip("0") for name in names if _stem(name) == stem]
    counts_up = numbers in ([str(number).lstrip("0") for number in range(first, first + count)] for first in (0, 1))
    items = {text for row in rows for text in filled(row[1:])}
    is_alien = items.isdisjoint(names) and not any(_stem(text) == stem for text in items)
    return stem if counts_up and is_alien else None


def _check_no_title(label: str, rows: list[Record]) -> None:
    """A title reads like one, or is set off by the only blank line; and no basket below is like it."""
    first = filled(rows[0][1])
    worded = list(takewhile(lambda row: _TITLE.fullmatch(filled(row[1])[0]), rows[:10]))
    gaps = [at for at, (above, below) in enumerate(pairwise(rows), 1) if below[0] > above[0] + 1]
    top = rows[: gaps[0]] if len(gaps) == 1 and gaps[0] <= 5 and 2 * gaps[0] < len(rows) else []
    set_off = top and " " in first[0] and all(len(filled(cells)) <= 2 for _, cells in top)
    top = top if set_off else worded or rows[:1]
    items = {text for _, cells in rows[len(top) :] for text in filled(cells)}
    reads_so = worded and not any(map(_TITLE.fullmatch, items))
    above_numbers = len(rows) > 3 and not any(map(str.isdecimal, first)) and all(map(str.isdecimal, items))
    if items and items.isdisjoint(first) and (set_off or reads_so or above_numbers):
        raise malformed(
            label,
            rows[0][0],
            f"{' '.join(first)[:60]!r} looks like a title. "
            f"Give --skip {top[-1][0]} to start below it, or --skip 0 if it is a basket.",
        )


def _place(label: str, wanted: str, names: list[str], option: str) -> int:
    if name := find_column(tidy(wanted), names):
        return names.index(name)
    if wanted.isdecimal() and len(wanted) < 7 and int(wanted) > 0:
        return int(wanted) - 1
    choices = f", or one of: {listing(filled(names))}" if names else ""
    raise ToolkitError(f"{label} has no column {wanted!r}. Give {option} a position, such as 1{choices}.")


def _check_columns(
    attempt: Attempt, label: str, names: list[str], rows: list[list[str]], dropped: set[int]
) -> set[int]:
    """Refuse a column that seems to hold no items. One that counts the others is left out."""
    stems = Counter(map(_stem, filled(names)))
    series = stems.most_common(1)[0][0] if stems else None
    odd = [
        at
        for at, name in enumerate(names)
        if (_stem(name) != series if series is not None and not attempt.request.header else ID_NAME.fullmatch(name))
    ]
    counters = set()
    for at in sorted({0, *odd} - dropped):
        values = [row[at].strip() if at < len(row) else "" for row in rows]
        rest = [filled(text for place, text in enumerate(row) if place != at and place not in dropped) for row in rows]
        unlike = len(rows) > 2 and _is_unlike(values, rest)
        shown = names[at] if at < len(names) and names[at] else str(at + 1)
        if (at in odd or unlike) and values == [str(len(items)) for items in rest]:
            attempt.notes.append(f"Column {shown!r} counts the items of each row, and is left out.")
            counters.add(at)
        elif any(values) and (at in odd or (unlike and len(set(values)) == len(values))):
            request = attempt.request
            raise ToolkitError(
                f"{label}: column {shown!r} ({listing(values[:3])}) does not look like items. Give --tid if "
                "it names the baskets, --ignore to leave it out, or --numbered if it holds items. "
                f"Perhaps: {request.command(tid=(*request.tid, shown))}"
            )
    return counters


def _is_unlike(values: list[str], rest: list[list[str]]) -> bool:
    """The values are numbered alike (1, 2, 3 or T1, T2, T3), and the items are not."""
    stems = set(map(_stem, values))
    return (
        len(stems) == 1
        and None not in stems
        and any(rest)
        and not any(_stem(text) in stems for items in rest for text in items)
    )


def _check_not_packed(attempt: Attempt, label: str, rows: list[list[str]]) -> None:
    """Spreadsheets put a whole basket in one cell, which would read as one long item."""
    cells = [filled(row) for row in rows]
    if attempt.request.split or attempt.request.separator or any(len(row) > 1 for row in cells):
        return
    for mark in ",;|":
        if sum(mark in text for row in cells for text in row) * 2 > len(cells):
            raise ToolkitError(
                f"{label} has each basket in one cell. Name what parts its items: {attempt.request.command(split=mark)}"
            )


def _without(places: list[int]) -> Sql:
    if not places:
        return Sql("cells")
    between = (f"cells[{low + 2}:{high}]" for low, high in pairwise([-1, *places]))
    return Sql(" || ".join([*between, f"cells[{places[-1] + 2}:]"]))
