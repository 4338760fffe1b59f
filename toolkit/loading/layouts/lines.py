"""A row for each order line, or for each list of items. Other columns are kept."""

from toolkit.common.errors import ToolkitError, UsageError
from toolkit.db.catalog import find_column
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.loading.attempt import TEXT, TEXTS, Column, UnclearColumns
from toolkit.loading.frame import Frame, cleaned
from toolkit.loading.inference import cells
from toolkit.loading.inference.survey import survey
from toolkit.loading.layouts import BasketPlan


def plan(frame: Frame) -> BasketPlan:
    request = frame.attempt.request
    plural = frame.find("items")
    default = plural if plural and frame.columns[plural].is_list and not frame.find("item") else "item"
    return plan_with(frame, frame.require(request.item or default), frame.named("ignore"))


def plan_with(frame: Frame, name: str, ignored: list[str]) -> BasketPlan:
    attempt, keys, item = frame.attempt, frame.keys(), _items(frame, name)
    if not keys and not item.is_list and not attempt.request.numbered:
        frame.require("tid")
    if name in keys:
        raise UsageError(f"--tid and --item both name {name!r}. Give two different columns.")
    others = [other for other in frame.columns if other not in (name, *keys, *ignored)]
    stored = attempt.stored_types
    found = survey(
        frame, keys, name, [one for one in others if stored.get(find_column(one, stored) or "") != "VARCHAR"]
    )
    if name in found.empty and found.empty != set(frame.columns):
        raise ToolkitError(f"{frame.label}: column {name!r} is empty. Give --item the column that has the items.")
    kept = {}
    for other in others:
        column = frame.columns[other]
        if column.named or other not in found.empty:
            reading = found.readings.get(other)
            kept[other] = reading.value(column.value) if reading else cleaned(column)
        if other in found.non_numbers:
            attempt.notes.append(f"Column {other!r} stays text, because of {found.non_numbers[other][:60]!r}.")
        if other in found.ambiguous:
            value, options = found.ambiguous[other]
            attempt.notes.append(f"Column {other!r} stays text: {value!r} can be read two ways. Give {options}.")
    return BasketPlan(found.rows, {key: frame.columns[key] for key in keys}, item, kept)


def _items(frame: Frame, name: str) -> Column:
    column, mark = frame.columns[name], frame.attempt.request.split
    if column.type == "JSON" or column.type.startswith(("STRUCT", "MAP")) or column.type.endswith("][]"):
        raise UnclearColumns(frame.label, name, frame.columns, "holds nested records, where an item is a plain value")
    if column.type in (TEXT, "VARCHAR") and mark in (None, ","):
        some = frame.sample[name]
        if cells.are_lists(some):
            return Column(render("loading/list_cell", cell=cleaned(column), element=literal(cells.ELEMENT)), TEXTS)
        request = frame.attempt.request
        if (
            request.is_bare
            and not request.tid
            and len(set(keys := frame.sample.get(frame.find("tid") or "", []))) == len(keys)
            and cells.joining_mark(some)
        ):
            raise UnclearColumns(frame.label, name, frame.columns, "seems to hold several items in a cell")
    if mark is None:
        return column
    if column.type not in (TEXT, TEXTS, "VARCHAR"):
        raise UsageError(f"--split needs a column of text, but {name!r} is {column.type}.")
    text = f"array_to_string({column.value}, {literal(mark)})" if column.is_list else column.value
    return Column(Sql(f"string_split({text}, {literal(mark)})"), TEXTS)
