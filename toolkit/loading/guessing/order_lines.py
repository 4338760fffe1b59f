"""Readings in which a row is an order line.

A key is filled and repeats, mostly in runs. An item varies within a basket, recurs across baskets, and is no date,
price or quantity. Names only break ties.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import groupby, pairwise

from toolkit.loading.guessing.sample import FileSample, Guess, Values, runs
from toolkit.loading.inference.grid import filled_down, is_key_on_first_lines
from toolkit.loading.request import Request

_KEY_NAME = re.compile(r"(?i)tid|.*(order|invoice|trans|txn|basket|receipt|ticket|bill|cart|session|user).*")
_ITEM_NAME = re.compile(r"(?i)(?!.*(price|quantity|qty|amount|total)).*(item|product|sku|article|stock|movie|descr).*")
_MOST_COLUMNS, _MOST_KEYS = 100, 5


class _Key:
    """Columns that may name the baskets."""

    def __init__(self, *columns: Values) -> None:
        self.columns = columns
        parts = [filled_down(one.cells) if is_key_on_first_lines(one.cells) else one.cells for one in columns]
        self.cells = parts[0] if len(parts) == 1 else list(map("\0".join, zip(*parts, strict=True)))
        self.baskets = len(set(self.cells))
        self.size = len(self.cells) / self.baskets
        self.is_together = self.baskets >= 0.97 * runs(self.cells)  # a basket's rows are one run
        self.is_date = all(column.kind == "date" for column in columns)
        self.is_named = bool(_KEY_NAME.fullmatch(columns[0].name))

    @property
    def is_possible(self) -> bool:
        return self.baskets > 1 and self.size >= 1.1 and self.cells.count("") <= 0.1 * len(self.cells)

    @property
    def merit(self) -> tuple[bool, ...] | tuple[int, ...]:
        """The finest of the keys whose rows are together is best: the others are the same all through a basket."""
        has_runs = runs(self.cells) < 0.8 * len(self.cells) and self.baskets > 10
        if self.is_together:
            return not self.is_date, True, self.baskets, self.is_named
        return False, has_runs, self.is_named, not self.columns[0].is_words, not self.is_date, self.baskets

    @cached_property
    def places(self) -> Values:
        """Each row's place in its basket."""
        return Values("", [str(place) for _, rows in groupby(self.cells) for place, _ in enumerate(rows)])


def readings(request: Request, sample: FileSample) -> list[Guess]:
    columns = [one for one in sample.columns if one.kind != "empty" and one.name not in request.ignore][:_MOST_COLUMNS]
    given_item = sample.column(request.item or "")
    given_keys = [column for name in request.tid if (column := sample.column(name))]
    if request.numbered or len(columns) < 2:
        return []
    could_name = (one for one in columns if one.kind in ("whole", "text", "date") and one is not given_item)
    keys = [_Key(*given_keys)] if given_keys else [key for key in map(_Key, could_name) if key.is_possible]
    keys.sort(key=lambda key: key.merit, reverse=True)
    found = [
        (key, items) for key in keys[:_MOST_KEYS] if (items := [given_item] if given_item else _items(key, columns))
    ]
    if not found:
        return _by_names(columns)
    (key, (item, *other_items)), others = found[0], found[1:]
    twin = next((one for one in other_items if one.decides(item) and item.decides(one)), None)
    rival_items = [one for one in other_items if _rivals(key, item, one)]
    finer = [] if given_keys else _finer_keys(key, item, columns)
    swapped = None if given_keys or given_item else _swapped_first(key, item)
    rival_keys = [
        (other, items)
        for other, items in others
        if not key.is_together and other.columns[0] is not item and not _is_decided(other, [*key.columns, item])
    ]
    is_likely = bool(given_keys) or key.is_together or (not key.columns[0].is_words and item.is_words)
    is_likely |= key.is_named and bool(_ITEM_NAME.fullmatch(item.name))
    is_rivalled = bool(rival_items or finer or rival_keys) or swapped is not None
    is_clear = is_likely and not is_rivalled and len(key.cells) > 2 and (bool(given_keys) or not key.is_date)
    pairs = [(one, item) for one in (*finer, key)] + [(key, one) for one in rival_items]
    pairs += [(other, items[0]) for other, items in rival_keys]
    if swapped is not None:
        pairs.insert(0 if swapped else 1, (_Key(item), key.columns[0]))
    if is_clear and twin:
        return [_with_twin(key, item, twin)]
    return [_guess(*pair)._replace(is_clear=is_clear, is_far_fetched=not is_likely) for pair in pairs]


def _repeats(key: _Key, item: Values) -> int:
    """The rows that give their basket an item which it has already."""
    return item.counts.total() - len({pair for pair in zip(key.cells, item.cells, strict=True) if pair[1]})


def _items(key: _Key, columns: list[Values]) -> list[Values]:
    """The columns that may hold the items, likeliest first."""
    repeats = {}
    for column in columns:
        if column in key.columns or column.kind not in ("whole", "text") or column.filled < 0.7 or column.joining_mark:
            continue
        repeated, later_rows = _repeats(key, column), len(key.cells) - key.baskets
        varies = repeated <= 0.35 * later_rows
        recurs = len(column.counts) <= 0.9 * (column.counts.total() - repeated)
        is_line_number = key.is_together and later_rows > 2 and key.places.decides(column)
        if varies and recurs and not is_line_number and not _is_quantity(column, repeated):
            repeats[column] = repeated
    fewest = min(repeats.values(), default=0)

    def merit(column: Values) -> tuple[bool, bool, bool, int]:
        is_named, is_text = bool(_ITEM_NAME.fullmatch(column.name)), column.kind == "text"
        allowed = max(2 * fewest + 2, 0.1 * len(key.cells) * (is_named and is_text))
        return repeats[column] <= allowed, is_text or is_named, is_named, len(column.counts)

    return sorted(repeats, key=merit, reverse=True)


def _is_quantity(column: Values, repeated: int) -> bool:
    [(commonest, times)] = column.counts.most_common(1)
    return column.kind == "whole" and commonest in ("1", "1.0") and 3 * times > column.counts.total() and repeated > 0


def _rivals(key: _Key, item: Values, other: Values) -> bool:
    """Whether the other column could as well be the items."""
    is_named, is_other_named = (bool(_ITEM_NAME.fullmatch(one.name)) for one in (item, other))
    if item.decides(other) and (item.kind == "text" or is_named or not other.decides(item)):
        return False  # its category, its price or its other name
    if other.kind == "whole" and item.kind == "text" and not other.decides(item):
        return _repeats(key, other) * 2 + 2 < _repeats(key, item)
    is_finer = other.decides(item) and not item.decides(other)
    return (is_finer or _repeats(key, other) <= 2 * _repeats(key, item) + 2) and (is_other_named or not is_named)


def _is_decided(key: _Key, columns: list[Values]) -> bool:
    return any(column.decides(key.columns[0]) for column in columns)


def _finer_keys(key: _Key, item: Values, columns: list[Values]) -> list[_Key]:
    """The key with a column that parts its baskets into smaller ones, as a date does a customer's."""
    finer = []
    for column in columns:
        is_date = column.kind == "date"
        if column in (*key.columns, item) or column.filled < 0.9 or column.kind not in ("date", "whole", "text"):
            continue
        both = _Key(*key.columns, column)
        if both.baskets < 1.05 * key.baskets or both.size < 1.5 or item.decides(column):
            continue
        is_nested = column.decides(key.columns[0]) and len(column.counts) > key.baskets
        if is_nested or (both.is_together and (is_date or len(column.counts) > 5)) or (is_date and not key.is_together):
            finer.append(_Key(column) if is_nested and not is_date else both)
    return finer


def _swapped_first(key: _Key, item: Values) -> bool | None:
    """Whether the file is likelier to be sorted by item, so that items come in runs. None if it surely is not."""
    other = _Key(item)
    if not key.is_together or not other.is_possible or (item.is_words and not other.is_named):
        return None
    if key.is_named != other.is_named or _ITEM_NAME.fullmatch(item.name):
        return True if other.is_named and not key.is_named and not _ITEM_NAME.fullmatch(item.name) else None
    if key.columns[0].is_words or (key.size > 10 and other.baskets > 2 * key.baskets):
        return True
    rows = list(zip(key.cells, map(len, item.cells), item.cells, strict=True))
    rising = [above < below for above, below in pairwise(rows) if above[0] == below[0]]
    return False if sum(rising) >= 0.95 * len(rising) and other.baskets > 0.6 * key.baskets else None


def _by_names(columns: list[Values]) -> list[Guess]:
    """For a file too short to judge."""
    item = next((one for one in columns if _ITEM_NAME.fullmatch(one.name)), None)
    key = next((one for one in columns if one is not item and _KEY_NAME.fullmatch(one.name)), None)
    is_short = len(columns[0].cells) < 10
    return [_guess(_Key(key), item)._replace(is_clear=False)] if key and item and is_short else []


def _with_twin(key: _Key, item: Values, twin: Values) -> Guess:
    """Of a code and a description, mine the code. A number that nothing shows to be a code could be a price."""
    code, words = sorted((item, twin), key=lambda one: (one.is_words, sum(map(len, one.counts)) / len(one.counts)))
    if words.kind != "text":
        return _guess(key, item)
    if code.kind == "text" or _ITEM_NAME.fullmatch(code.name):
        note = f"Column {words.name!r} names the same items. To show those names, mine with --label {words.name!r}."
        return _guess(key, code)._replace(notes=(note,))
    note = f"If {code.name!r} is the items' code, you can load it as --item, and mine with --label {words.name!r}."
    return _guess(key, words)._replace(notes=(note,))


def _guess(key: _Key, item: Values) -> Guess:
    sizes = Counter(key.cells)
    first = next((cell for cell in key.cells if cell and sizes[cell] > 1), key.cells[0])
    basket = dict.fromkeys(one for cell, one in zip(key.cells, item.cells, strict=True) if cell == first and one)
    return Guess({"tid": tuple(column.name for column in key.columns), "item": item.name}, list(basket), is_clear=True)
