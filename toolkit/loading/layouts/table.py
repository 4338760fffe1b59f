"""A row for each case. A cell becomes the item `column=value`, and numbers are cut into bins."""

import re

from toolkit.common.errors import ToolkitError
from toolkit.db.quoting import Sql, commas, literal
from toolkit.db.templates import render
from toolkit.loading.attempt import TEXT, Column
from toolkit.loading.frame import Frame, cleaned
from toolkit.loading.inference.readings import NUMERIC
from toolkit.loading.inference.survey import ColumnSurvey, survey
from toolkit.loading.layouts import BasketPlan, item_columns, with_names

DEFAULT_BINS = 4

_NUMBER_TYPE = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*")


def plan(frame: Frame) -> BasketPlan:
    keys, request = frame.keys(), frame.attempt.request
    names, categorical = item_columns(frame, keys), frame.named("categorical")
    bins = DEFAULT_BINS if request.bins is None else request.bins
    open_to_bins = [name for name in names if bins and name not in categorical and not frame.columns[name].nominal]
    found = survey(frame, keys, None, open_to_bins)
    items = []
    for name in with_names(frame, names, found):
        number = _number(frame, found, name, bins) if name in open_to_bins else None
        value = _binned(frame, found, name, number, bins) if number else cleaned(frame.columns[name])
        text = f"CAST({value} AS VARCHAR)" if frame.columns[name].nominal else f"nullif(CAST({value} AS VARCHAR), '?')"
        items.append(Sql(f"{literal(name + '=')} || {text}"))
    return BasketPlan(
        found.rows, {key: frame.columns[key] for key in keys}, Column(Sql(f"[{commas(items)}]"), "VARCHAR[]")
    )


def _number(frame: Frame, found: ColumnSurvey, name: str, bins: int) -> Sql | None:
    """The column as numbers, or None if it holds categories."""
    column = frame.columns[name]
    if column.type != TEXT:
        is_number = _NUMBER_TYPE.fullmatch(column.type)
        return Sql(f"CASE WHEN NOT isnan({column.value}) THEN {column.value} END") if is_number else None
    if name in found.non_numbers and len(set(frame.sample[name])) > max(bins + 1, 10):
        problem = "is not a plain number. Mend it, or give that column as --categorical or --ignore."
        raise frame.fault(name, found.non_numbers[name], problem)
    value, options = found.ambiguous.get(name, ("", ""))
    if "--decimal" in options:
        raise frame.fault(name, value, f"can be read two ways. Give {options}.")
    reading = found.readings.get(name)
    return reading.value(column.value) if reading and reading.type in NUMERIC else None


def _binned(frame: Frame, found: ColumnSurvey, name: str, number: Sql, bins: int) -> Sql:
    """The label of each number's bin: `low..high`, or the number if the bin holds no other."""
    attempt = frame.attempt
    ranges = attempt.probe.rows(render("loading/bins", rows=found.rows, number=number, bins=bins))
    labels = [_shown(low) if low == high else f"{_shown(low)}..{_shown(high)}" for low, high in ranges]
    if any(low != high for low, high in ranges):
        if attempt.stored_types:
            raise ToolkitError(
                f"The bins of column {name!r} would not match those already in the table. "
                "Load all the files in one call with --replace, or give --bins 0."
            )
        attempt.notes.append(f"Column {name!r} is cut into {len(ranges)} bins: {', '.join(labels[:12])}.")
    cases = " ".join(
        f"WHEN {number} <= {literal(high)} THEN {literal(label)}"
        for (_, high), label in zip(ranges, labels, strict=True)
    )
    return Sql(f"CASE {cases} END" if cases else "NULL")


def _shown(number: str) -> str:
    return number.removesuffix(".0")
