"""Which rows are data, and what the columns hold. Every row is checked, before it is written or as it is."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from toolkit.common.errors import ToolkitError
from toolkit.db.quoting import Sql, commas, literal
from toolkit.db.templates import render
from toolkit.loading.attempt import TEXT, Column
from toolkit.loading.frame import Frame, cleaned
from toolkit.loading.inference import readings
from toolkit.loading.inference.grid import TOTAL
from toolkit.loading.inference.readings import Reading

# What sql/loading/row_kind.sql makes of a row.
_DATA, _BLANK, _HEADER, _TOTAL, _LIKE_TOTAL, _KEYLESS = range(6)
_LEFT_OUT = {
    _HEADER: "repeated headers",
    _TOTAL: "totals rows",
    _LIKE_TOTAL: "totals rows",
    _KEYLESS: "rows with no key",
}
_TRIAL_ROWS = 50_000


@dataclass
class ColumnSurvey:
    rows: Sql  # the frame's rows that are data
    empty: set[str]  # columns without a value
    readings: dict[str, Reading] = field(default_factory=dict)
    non_numbers: dict[str, str] = field(default_factory=dict)  # column -> the value that keeps it text
    ambiguous: dict[str, tuple[str, str]] = field(default_factory=dict)  # column -> a value, and the options


class _Scan(NamedTuple):
    counts: dict[int, int]  # the rows of each kind
    filled: set[str]  # the columns with a value
    misfits: dict[tuple[str, Reading], Any]  # a value that the column's reading does not fit, or None


def survey(frame: Frame, keys: list[str], item: str | None, to_type: list[str]) -> ColumnSurvey:
    """The first rows suggest a reading for each column of `to_type`, and all the rows must bear it out."""
    attempt, separator = frame.attempt, frame.sources[0].separator
    sample = {name: _data_values(frame, name) for name in to_type if frame.columns[name].type == TEXT}
    possible = {name: readings.candidates(attempt.request, set(values)) for name, values in sample.items()}
    first = {name: [best, *readings.rivals(best, rest, separator)] for name, (best, *rest) in _nonempty(possible)}
    row_kind = _row_kind(frame, keys, item, any_total=attempt.request.totals is not False)
    # The layouts without an item column read the rows several times, and so have them checked once, beforehand.
    scan = _scan(frame, row_kind, first, limit=_TRIAL_ROWS if attempt.hopeful and item else None)
    is_partial = bool(attempt.hopeful and item) and sum(scan.counts.values()) == _TRIAL_ROWS
    trial = is_partial and _is_regular(frame, scan, first)
    counts, filled, misfits = _scan(frame, row_kind, first) if is_partial and not trial else scan
    if _LIKE_TOTAL in counts and not attempt.request.totals:
        if counts[_LIKE_TOTAL] > len(frame.sources):  # so Total is a name like any other
            row_kind = _row_kind(frame, keys, item, any_total=False)
            counts, filled, misfits = _scan(frame, row_kind, first)
        else:
            _check_totals_add_up(frame, row_kind)
    if retry := {name: possible[name] for name, tried in first.items() if misfits[name, tried[0]] is not None}:
        misfits |= _scan(frame, row_kind, retry).misfits
    for kind, what in _LEFT_OUT.items():
        attempt.left_out[what] += counts.get(kind, 0)
    if not counts.get(_DATA) and not attempt.request.append:
        cause = "no row has a key. Check --tid" if counts.get(_KEYLESS) else "there are no rows. Check the export"
        raise ToolkitError(f"{frame.label} holds no baskets: {cause}.")
    is_data = Sql(f"({row_kind}) = {_DATA}")
    if trial:
        fits = [best.fits(frame.columns[name].value) for name, (best, *_) in first.items()]
        rows = render("loading/checked", rows=frame.rows, is_data=is_data, fits=fits)
    else:
        rows = Sql(f"SELECT * FROM ({frame.rows}) WHERE {is_data}") if set(counts) - {_DATA} else frame.rows
    found = ColumnSurvey(rows, set(frame.columns) - filled)
    for name in filled.intersection(sample):
        fitting = [reading for reading in possible[name] if misfits.get((name, reading), "") is None]
        if not fitting:
            late = misfits[name, possible[name][-1]] if possible[name] and sample[name] else None
            if non_number := late or readings.non_number(sample[name]):
                found.non_numbers[name] = non_number
        elif rivals := readings.rivals(fitting[0], fitting[1:], separator):
            options = " or ".join("--{} {!r}".format(*one.choice or ()) for one in (fitting[0], rivals[0]))
            found.ambiguous[name] = max(sample[name] or [""], key=len), options
        else:
            found.readings[name] = fitting[0]
    return found


def _nonempty(possible: dict[str, list[Reading]]) -> list[tuple[str, list[Reading]]]:
    return [(name, candidates) for name, candidates in possible.items() if candidates]


def _data_values(frame: Frame, name: str) -> list[str]:
    """The sample of a column without the words that headers and totals put in it."""
    return [text for text in frame.sample[name] if text.strip() != name and not re.fullmatch(TOTAL, text)]


def _row_kind(frame: Frame, keys: list[str], item: str | None, any_total: bool) -> Sql:
    columns = frame.columns
    is_grid = all(source.is_grid for source in frame.sources)
    keyless = " OR ".join(_is_blank(columns[name]) for name in keys) or "false"
    return render(
        "loading/row_kind",
        cells=[column.value for column in columns.values()] if is_grid else [],
        header=[(column.value, literal(name)) for name, column in columns.items() if column.named][:3],
        all_cells=commas(column.value for column in columns.values()),
        keyed=Sql(f"CASE WHEN {keyless} THEN {_KEYLESS} ELSE {_DATA} END"),
        item=columns[item].value if item else None,
        total=literal(TOTAL),
        any_total=any_total,
    )


def _is_blank(column: Column) -> Sql:
    if column.type != TEXT:
        return Sql(f"{column.value} IS NULL")
    return Sql(f"CASE WHEN {column.value} COLLATE C BETWEEN '!' AND '~' THEN false ELSE {cleaned(column)} IS NULL END")


def _is_regular(frame: Frame, scan: _Scan, tried: dict[str, list[Reading]]) -> bool:
    """Whether a long file's first rows are all data, and leave one reading for each column."""
    fitting = {pair for pair, misfit in scan.misfits.items() if misfit is None}
    settled = fitting == {(name, best) for name, (best, *_) in tried.items()}
    return settled and scan.counts.keys() == {_DATA} and scan.filled == set(frame.columns)


def _check_totals_add_up(frame: Frame, row_kind: Sql) -> None:
    """Refuse a row such as `Total,1,501` that could be data, unless its figures are the sums of their columns."""
    cells = commas(column.value for column in frame.columns.values())
    query = render(
        "loading/doubtful_total", rows=frame.rows, row_kind=row_kind, cells=cells, data=_DATA, total=_LIKE_TOTAL
    )
    for (row,) in frame.attempt.probe.rows(query):
        raise ToolkitError(
            f"{frame.label}: the row {row[:80]!r} could be totals or data. "
            "Give --no-totals if it is data, or --totals to leave it out."
        )


def _scan(frame: Frame, row_kind: Sql, tried: dict[str, list[Reading]], limit: int | None = None) -> _Scan:
    cells = [column.value for column in frame.columns.values()]
    pairs = [(name, reading) for name, candidates in tried.items() for reading in candidates]
    tests = [(frame.columns[name].value, reading.fits(frame.columns[name].value)) for name, reading in pairs]
    query = render("loading/survey", rows=frame.rows, limit=limit, row_kind=row_kind, cells=cells, tests=tests)
    rows = frame.attempt.probe.rows(query)
    data = next((row[2:] for row in rows if row[0] == _DATA), [None] * (len(cells) + len(pairs)))
    filled = {name for name, count in zip(frame.columns, data, strict=False) if count}
    return _Scan({row[0]: row[1] for row in rows}, filled, dict(zip(pairs, data[len(cells) :], strict=True)))
