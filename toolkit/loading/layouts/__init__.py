"""One module for each layout. Each has `plan(frame) -> BasketPlan`, whatever the files' format."""

from dataclasses import dataclass, field

from toolkit.common.errors import ToolkitError, listing
from toolkit.db.quoting import Sql
from toolkit.loading.attempt import Column
from toolkit.loading.frame import Frame
from toolkit.loading.inference.survey import ColumnSurvey
from toolkit.loading.inference.words import ID_NAME


@dataclass
class BasketPlan:
    """How rows become baskets."""

    rows: Sql
    keys: dict[str, Column]  # none if each row is a basket, to be numbered
    item: Column  # one item, or a list of them
    others: dict[str, Sql] = field(default_factory=dict)


def item_columns(frame: Frame, keys: list[str]) -> list[str]:
    """The columns of a matrix or table that make items. An unnamed first one is the index of a data frame."""
    names = [name for name in frame.columns if name not in (*keys, *frame.named("ignore"))]
    first = next(iter(frame.columns))
    if first in names and not frame.columns[first].named:
        names.remove(first)
        if frame.sample[first]:
            frame.attempt.notes.append("The first column has no name, and is left out as an index.")
    for name in names:
        if frame.columns[name].is_list:
            raise ToolkitError(f"Column {name!r} holds lists. Give it as --item with --layout lines, or --ignore it.")
        values = frame.sample[name]
        if ID_NAME.fullmatch(name) and len(set(values)) == len(values) > 1 and set(values) != {"0", "1"}:
            check_is_no_key(frame, keys, name)
    if not names:
        raise ToolkitError(f"{frame.label} has no column left to make items of. Check --layout and --separator.")
    return names


def check_is_no_key(frame: Frame, keys: list[str], name: str) -> None:
    """Refuse to make items of a column that looks like the baskets' names, unless the user has decided."""
    request = frame.attempt.request
    if not keys and not request.numbered:
        raise ToolkitError(
            f"{frame.label}: column {name!r} ({listing(frame.sample[name][:3])}) looks like an id. Give "
            f"--numbered if it makes items, or else: {request.command(tid=(name,))}"
        )


def with_names(frame: Frame, names: list[str], found: ColumnSurvey) -> list[str]:
    """The columns that hold values, each of which needs a name to make items."""
    for name in names:
        if not frame.columns[name].named and name not in found.empty:
            raise ToolkitError(
                f"{frame.label}: {name} has values but no name. Name it, give --ignore {name}, "
                "or give --skip N if the header is lower down."
            )
    return [name for name in names if name not in found.empty] or names[:1]
