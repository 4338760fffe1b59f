"""A basket in each row. Every format gives its items as one list."""

from toolkit.common.errors import ToolkitError, listing
from toolkit.loading.frame import Frame
from toolkit.loading.layouts import BasketPlan, lines


def plan(frame: Frame) -> BasketPlan:
    request = frame.attempt.request
    lists = [name for name, column in frame.columns.items() if column.is_list]
    if not request.item and len(lists) != 1:
        raise ToolkitError(
            f"{frame.label}: give --item the column that lists the items, one of: {listing(lists or frame.columns)}."
        )
    # The readers of text files and sheets have left out the ignored cells already.
    ignored = [name for name in map(frame.find, request.ignore) if name]
    return lines.plan_with(frame, frame.require(request.item or lists[0]), ignored)
