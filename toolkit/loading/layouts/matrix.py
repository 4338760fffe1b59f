"""A column for each item, with a mark or a quantity where the basket holds it."""

from toolkit.db.quoting import Sql, commas, literal
from toolkit.db.templates import render
from toolkit.loading.attempt import Column
from toolkit.loading.frame import Frame
from toolkit.loading.inference.readings import MISSING
from toolkit.loading.inference.survey import survey
from toolkit.loading.inference.words import ABSENT, PRESENT
from toolkit.loading.layouts import BasketPlan, check_is_no_key, item_columns, with_names


def plan(frame: Frame) -> BasketPlan:
    keys = frame.keys()
    names = item_columns(frame, keys)
    for name in names[:1] + names[-1:]:
        if _are_ids(frame.sample[name]):
            check_is_no_key(frame, keys, name)
    found = survey(frame, keys, None, [])
    names = with_names(frame, names, found)
    cells = Sql(f"[{commas(Sql(f'CAST({frame.columns[name].value} AS VARCHAR)') for name in names)}]")
    holds = render("loading/mark", present=literal(PRESENT), absent=literal(ABSENT + MISSING))
    if (present := frame.attempt.request.present) is not None:
        holds = Sql(
            f"coalesce(lower(nfc_normalize(trim(cell))) = lower(nfc_normalize({literal(present.strip())})), false)"
        )
    for at, value in frame.attempt.probe.rows(render("loading/bad_mark", rows=found.rows, cells=cells, holds=holds)):
        raise frame.fault(
            names[at - 1],
            value,
            "is not 0/1, true/false or a quantity. "
            "Name the --present mark, give that column as --tid or --ignore, or use --layout table.",
        )
    items = Sql(f"list_where({literal(names)}, list_transform({cells}, lambda cell: {holds}))")
    return BasketPlan(found.rows, {key: frame.columns[key] for key in keys}, Column(items, "VARCHAR[]"))


def _are_ids(values: list[str]) -> bool:
    """Quantities repeat, and do not count up row by row."""
    counting = values == [str(at + 1) for at in range(len(values))]
    return len(set(values)) == len(values) >= (3 if counting else 8)
