"""Readings in which a row lists one basket. An item may then stand at any place in a row, and seldom twice."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import Any

from toolkit.loading.guessing.sample import FileSample, Guess, Values, kind_of
from toolkit.loading.inference.basket_rows import is_known_header
from toolkit.loading.inference.grid import filled
from toolkit.loading.request import Request

_MOST_LEADING = 4  # cells before the items


def readings(request: Request, sample: FileSample) -> list[Guess]:
    rows = [[cell.strip() for cell in row] for _, row in sample.rows[:5000]]
    if len(rows) < 2:
        return []
    if titles := _titles(rows) if request.skip is None else 0:
        starts = {sample.rows[titles - 1][0]: replace(sample, rows=sample.rows[titles:]), 0: sample}
        return [
            Guess(guess.flags | {"skip": skip}, guess.basket, is_clear=False)
            for skip, lower in starts.items()
            for guess in readings(replace(request, skip=skip), lower)[:1]
        ]
    first, below = rows[0], rows[1:]
    if all(set(column.counts) <= {column.name} for column in sample.columns) and len(sample.columns) > 2:
        return [
            Guess({"layout": "baskets", "header": True}, filled(below[0]), True)
        ]  # a cell repeats its column's name
    leading, is_sure = _leading(below if request.header is not False else rows)
    baskets = [filled(row[len(leading) :]) for row in below]
    if not _are_baskets(sample, baskets):
        return []
    keys = [str(at + 1) for at, column in enumerate(leading) if column.names_its_rows][:1]
    left_out = tuple(str(at + 1) for at in range(len(leading)) if str(at + 1) not in keys)
    flags: dict[str, Any] = {"layout": "baskets", "tid": tuple(keys), "ignore": left_out}
    basket = next((basket for basket in baskets if len(basket) > 1), [])
    headers: list[bool | None] = [request.header]
    if request.header is None and not is_known_header(first, below):
        headers = _headers(first, leading, baskets)
    is_clear = is_sure and len(headers) == 1 and bool(basket)
    found = [Guess(flags | {"header": header}, basket, is_clear) for header in headers]
    return found + ([] if is_sure else [Guess({"layout": "baskets", "numbered": True}, filled(below[0]), False)])


def _titles(rows: list[list[str]]) -> int:
    """How many short rows at the top have nothing that comes again, where few other rows are like that."""
    counts = Counter(cell for row in rows for cell in filled(row))
    is_strange = [all(counts[cell] == 1 for cell in filled(row)) for row in rows]
    top = len(list(takewhile(lambda at: is_strange[at] and len(filled(rows[at])) < 3, range(min(len(rows), 10)))))
    could_be_header = top == 1 and (len(filled(rows[0])) > 1 or not rows[0][0] or is_known_header(rows[0], rows[1:]))
    return 0 if could_be_header or 10 * sum(is_strange[top:]) >= len(rows) - top else top


def _leading(rows: list[list[str]]) -> tuple[list[Values], bool]:
    """The columns before the items, such as a key, a date or the number of items; and whether that is sure."""
    places = range(min(_MOST_LEADING, *(len(row) for row in rows)))
    columns = [Values("", [row[at] for row in rows]) for at in places]
    for at, column in enumerate(columns):
        if len(column.counts) > 1 and column.cells == [str(len(filled(row[at + 1 :]))) for row in rows]:
            return columns[: at + 1], True
    leading, is_sure = [], True
    for at, column in enumerate(columns):
        later = Counter(cell for row in rows for cell in row[at + 1 :] if cell)
        last = kind_of(cells[-1] for row in rows if (cells := filled(row[at + 1 :])))
        is_apart = column.filled == 1 and bool(later) and later.keys().isdisjoint(column.counts)
        is_numbering = len(rows) > 7 and column.names_its_rows and 2 * len(later) < later.total()
        if is_numbering or (is_apart and (column.kind != last or (column.names_its_rows and len(rows) > 2))):
            leading = columns[: at + 1]
        elif is_apart and len(column.counts) > max(5, len(rows) / 10):
            leading, is_sure = columns[: at + 1], False
        else:
            break
    return leading, is_sure


def _are_baskets(sample: FileSample, baskets: list[list[str]]) -> bool:
    places = defaultdict(set)
    for basket in baskets:
        for at, item in enumerate(basket):
            places[item].add(at)
    items = [item for basket in baskets for item in basket]
    moves = 2 * sum(len(places[item]) > 1 for item in items) > len(items)
    with_repeats = sum(len(set(basket)) < len(basket) for basket in baskets) / len(baskets)
    kind = kind_of(items)
    if kind not in ("whole", "text") or with_repeats > 0.5:
        return False
    if not sample.columns or (moves and (kind == "text" or len(set(map(len, baskets))) > 2)):
        return True
    is_like_fimi = sample.flags == {"header": False, "separator": " "} and all(map(str.isdecimal, items))
    return is_like_fimi and not with_repeats


def _headers(first: list[str], leading: list[Values], baskets: list[list[str]]) -> list[bool | None]:
    """Whether the first row is a header: both answers if it could be either, and None for no."""
    counts = Counter(item for basket in baskets for item in set(basket))
    if not counts.keys().isdisjoint(first[len(leading) :]):
        return [None]
    if any(kind_of(filled([cell])) != column.kind for cell, column in zip(first, leading, strict=False)):
        return [True]
    if kind_of(counts) == kind_of(filled(first[len(leading) :])) == "whole":
        return [None]
    strangers = sum(all(counts[item] == 1 for item in basket) for basket in baskets)
    return [None] if 10 * strangers > len(baskets) else [True, False]
