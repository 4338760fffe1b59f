"""Recognises cells that hold several items: written as a list, or joined by a mark."""

import re
from collections.abc import Sequence

_LIST = re.compile(r"\s*(\[.*\]|\{.*\})\s*", re.DOTALL)
# An element of a list: in either kind of quotes, or bare. Python and DuckDB share this syntax.
ELEMENT = r"""\s*(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*(?:,|$)|[^,]+"""


def are_lists(cells: Sequence[str]) -> bool:
    """Whether they are written as `['a', 'b']` or `{a,b}`. A label in brackets is not a list."""
    lists = list(filter(_LIST.fullmatch, cells))
    return len(lists) >= 0.75 * len(cells) and any("," in cell for cell in lists)


def elements(cell: str) -> list[str]:
    """Roughly the items of a list, to judge them by. `sql/loading/list_cell.sql` reads them exactly."""
    return [text for part in re.findall(ELEMENT, cell.strip()[1:-1]) if (text := part.strip(" ,'\""))]


def parts(cell: str, mark: str) -> list[str]:
    return [part for part in map(str.strip, cell.split(mark)) if part]


def joining_mark(cells: Sequence[str]) -> str | None:
    """The mark between the items of cells such as `a;b`. Unlike the parts of names, they vary in number and place."""
    for mark in ";|, ":
        if sum(mark in cell for cell in cells) * 10 < len(cells) * 3:
            continue
        split = [items for cell in set(cells) if (items := parts(cell, mark))]
        every = [item for items in split for item in items]
        moves = {items[0] for items in split} & {item for items in split for item in items[1:]}
        is_figure = all(map(str.isdecimal, every))
        if mark == " " and not all(item[-1].isdecimal() for item in every):  # it parts codes, but also words
            continue
        if mark == "," and is_figure and all(len(items) < 3 or len(items[-1]) == 3 for items in split):
            continue
        if moves and len(set(map(len, split))) > 1 and len(set(every)) <= 0.8 * len(every):
            return mark
    return None
