"""Readings in which a row is a basket, with a column for each item. A matrix has two marks, or counts."""

from collections import Counter

from toolkit.common.errors import ToolkitError
from toolkit.loading.guessing.sample import FileSample, Guess, Values
from toolkit.loading.inference.words import ABSENT, PRESENT
from toolkit.loading.request import Request

_ABSENT, _MARKS = {*ABSENT, "0.0"}, {*PRESENT, *ABSENT, "0.0", "1.0"}
_YES_ELSEWHERE = {
    "sim",
    "si",
    "sí",
    "sì",
    "oui",
    "ja",
    "da",
    "да",
    "tak",
    "ano",
    "evet",
    "ya",
    "是",
    "有",
    "はい",
    "예",
}


def matrix(sample: FileSample) -> list[Guess]:
    columns = [column for column in sample.columns if column.kind != "empty"]
    if sample.flags.get("header") is False and not all(map(_is_marks, columns)):
        return []
    if _are_most(marked := _known_marks(columns), columns):
        return [_guess(sample, columns, marked, None, is_clear=len(marked) > 2 and "header" not in sample.flags)]
    pairs = Counter(_words(column) for column in columns if column.kind == "text" and len(_words(column)) < 3)
    words = max(pairs, key=lambda pair: (pairs[pair], len(pair)), default=frozenset[str]())
    if not _are_most(marked := [column for column in columns if _words(column) <= words], columns) or len(marked) < 3:
        return []
    times = Counter(cell.lower() for column in marked for cell in column.cells)
    likeliest_first = sorted(words, key=lambda word: (word not in _YES_ELSEWHERE, times[word], word))
    return [_guess(sample, columns, marked, word, is_clear=len(words) == 1) for word in likeliest_first]


def for_arff(request: Request, sample: FileSample) -> Guess | None:
    """An ARFF file is a table, unless its attributes are marks: as items, their zeros would outnumber all else."""
    for guess in filter(lambda guess: guess.is_clear, matrix(sample)):
        others = tuple(name for name in guess.flags["ignore"] if name not in (*request.tid, *request.ignore))
        keys = request.tid if request.tid or request.numbered else guess.flags["tid"]
        flags = guess.flags | {"tid": keys, "ignore": (*request.ignore, *others)}
        if not others:
            return guess._replace(flags=flags)
        if any(not _words(column).isdisjoint(_ABSENT) for column in sample.columns):
            raise ToolkitError(
                f"Most attributes of {request.files[0]} are marks, but not all.\n"
                f"Perhaps: {request.command(**flags)}\nOr: {request.command(layout='table')}"
            )
    return None


def _words(column: Values) -> frozenset[str]:
    return frozenset(map(str.lower, column.counts))


def _is_marks(column: Values) -> bool:
    return _words(column) <= _MARKS


def _are_most(marked: list[Values], columns: list[Values]) -> bool:
    return len(marked) > 1 and 2 * len(marked) >= len(columns)


def _known_marks(columns: list[Values]) -> list[Values]:
    """The columns of marks such as 1 and 0, or of counts. Unlike an hour or a price, a count is often none."""
    highest, absent = {}, {}
    for column in columns:
        if column.kind in ("whole", "amount") and not column.names_its_rows:
            try:
                numbers = Counter({float(text.replace(",", ".")): times for text, times in column.counts.items()})
            except ValueError:
                continue
            highest[column] = max(numbers)
            absent[column] = 1 - sum(times for number, times in numbers.items() if number) / len(column.cells)
    usual = max((highest[column] for column in highest if absent[column] >= 0.4), default=0)
    often_none = (column for column in highest if absent[column] >= 0.1 or "0" in column.counts)
    counted = {column for column in often_none if highest[column] <= usual}
    return [column for column in columns if _is_marks(column) or column in counted]


def _guess(
    sample: FileSample, columns: list[Values], marked: list[Values], present: str | None, is_clear: bool
) -> Guess:
    def holds(cell: str) -> bool:
        return cell.lower() == present if present else bool(cell) and cell.lower() not in _ABSENT

    others = [column for column in columns if column not in marked]
    key = sample.row_key(others)
    left_out = tuple(column.name for column in others if column.name not in key)
    rows = ([column.name for column in marked if holds(column.cells[at])] for at in range(len(marked[0].cells)))
    flags = {"layout": "matrix", "tid": key, "ignore": left_out, "present": present}
    return Guess(flags, next(filter(None, rows), []), is_clear)
