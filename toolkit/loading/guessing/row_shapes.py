"""Readings in which a row is a basket: with its items in one cell, or as a case with an attribute in each column."""

from toolkit.loading.guessing.sample import FileSample, Guess, Values, runs
from toolkit.loading.inference import cells
from toolkit.loading.request import Request


def listed(request: Request, sample: FileSample) -> list[Guess]:
    """A reading for each column of lists, or of items joined by a mark."""
    given = sample.column(request.item or "")
    columns = [one for one in ([given] if given else sample.columns) if one.kind == "list" or one.joining_mark]
    guesses = []
    for column in sorted(columns, key=lambda column: -_variety(column)):
        baskets, others = _baskets(column), [other for other in sample.columns if other is not column]
        key, flags = sample.row_key(others), {"item": column.name, "split": column.joining_mark}
        basket = next((basket for basket in baskets if len(basket) > 1), [])
        # With no name for each row, a column that comes in runs may join several rows into one basket.
        joining = [] if key or request.tid or request.numbered else list(filter(_is_in_runs, others))
        is_clear = not joining and _variety(column) > 1
        guesses += [Guess(flags | {"tid": (other.name,)}, basket, False) for other in joining[:1]]
        guesses.append(Guess(flags | {"tid": key, "numbered": not key}, basket, is_clear))
    return guesses


def _baskets(column: Values) -> list[list[str]]:
    mark = column.joining_mark
    return [cells.parts(cell, mark) if mark else cells.elements(cell) for cell in column.cells[:2000]]


def _variety(column: Values) -> int:
    """How many of its items recur, unless they are amounts, as a list of prices beside the products is."""
    items = Values("", [item for basket in _baskets(column) for item in basket])
    recurring = sum(times > 1 for times in items.counts.values())
    is_quantity = items.kind == "whole" and 3 * items.counts["1"] > len(items.cells)
    return 0 if items.kind in ("amount", "date") or is_quantity else recurring + (len(column.cells) < 5)


def _is_in_runs(column: Values) -> bool:
    is_key = column.kind in ("whole", "text") and column.filled == 1
    return (
        is_key
        and len(column.cells) / 20 < len(column.counts) == runs(column.cells) < 0.9 * len(column.cells)
        and len(column.counts) > 3
    )


def table(sample: FileSample, rivalled: bool) -> list[Guess]:
    """Every column is an attribute, but for those that have another value in nearly every row."""
    columns = [column for column in sample.columns if column.kind != "empty"]
    rows = len(columns[0].cells) if columns else 0
    key = sample.row_key(columns) if rows > 5 else ()
    varied = [one for one in columns if one.kind in ("text", "date", "list") and len(one.counts) > max(0.5 * rows, 5)]
    kept = [column for column in columns if column not in varied and column.name not in key]
    if len(kept) < 2:
        return []
    words = [column for column in kept if column.kind == "text"]
    has_few_values = all(len(column.counts) <= max(12, min(rows / 20, 50)) for column in words)
    shares_values = len(words) > 2 and words[-1].filled < 0.5 and not words[0].counts.keys().isdisjoint(words[1].counts)
    is_clear = (
        not rivalled
        and not shares_values
        and has_few_values
        and len(kept) > 2
        and 2 * len(words) >= len(kept)
        and rows > 5
    )
    flags = {"layout": "table", "tid": key, "ignore": tuple(one.name for one in varied if one.name not in key)}
    return [Guess(flags, [f"{column.name}={column.cells[0]}" for column in kept if column.cells[0]], is_clear)]
