"""What looks wrong in a table that has been loaded."""

import re
import shlex
from dataclasses import replace

from toolkit.common.errors import ToolkitError
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal, name
from toolkit.db.templates import render
from toolkit.loading.attempt import Attempt
from toolkit.loading.report import LoadReport
from toolkit.loading.request import Request

_WHOLE, _QUANTITY = re.compile("(TINY|SMALL|BIG)INT|INTEGER"), re.compile("(?i)qty|quantit")
_MOST_NUMBER_COLUMNS = 50


def checked(db: Database, attempt: Attempt, report: LoadReport, table: Sql, items: Sql) -> LoadReport:
    """The report with what looks wrong. If the reading was guessed, that is an error instead."""
    signs, guess = " and ".join(_doubts(db, report, items)), attempt.guess
    flags = guess and replace(Request((), None), **guess.flags).flags()
    if guess and signs:
        raise ToolkitError(
            f"The likeliest reading of {report.files[0]} is {flags}, but then {signs}. Name the --tid and --item "
            f"columns, or the --layout.\nIf it is right after all: {attempt.request.command()}"
        )
    notes = [*(guess.notes if guess else ()), *report.notes, *_returns(db, report, table)]
    notes += [f"This looks wrong: {signs}. Check --layout, --tid, --item and --split."] if signs else []
    return replace(report, notes=notes, guessed=flags)


def _doubts(db: Database, report: LoadReport, items: Sql) -> list[str]:
    """The signs of a wrong reading. `items` is a table of the labels."""
    marks, bracketed = db.row(render("loading/odd_labels", items=items))
    signs = {
        "all the rows are one basket": report.baskets == 1 and report.rows > 5,
        "nearly every basket has one item": report.baskets > 5 and report.rows < 1.05 * report.baskets,
        "nearly every item is in only one basket": report.rows > 20 and report.items > 0.95 * report.rows,
        "the items are marks such as 0 and 1": marks == report.items > 0 and report.rows > 5,
        "the items carry the brackets of lists": 4 * bracketed > report.items,
    }
    return [sign for sign, shows in signs.items() if shows]


def _returns(db: Database, report: LoadReport, table: Sql) -> list[str]:
    """A note if a column looks like a quantity that is now and then negative."""
    numbers = [
        column
        for column, kind in report.columns.items()
        if column not in ("tid", "item") and (_WHOLE.fullmatch(kind) or (kind == "DOUBLE" and _QUANTITY.search(column)))
    ]
    numbers = sorted(numbers, key=lambda column: not _QUANTITY.search(column))[:_MOST_NUMBER_COLUMNS]
    counts = db.row(render("loading/negatives", table=table, columns=map(name, numbers))) if numbers else ()
    for column, negative in zip(numbers, counts, strict=True):
        if 0 < 2 * negative <= report.rows:
            is_plain = column.isidentifier() and not db.value(render("loading/is_keyword", word=literal(column)))
            condition = shlex.quote(f"{column if is_plain else name(column)} > 0")
            rows = f"{negative:,} of the rows"
            return [f"Column {column!r} is negative in {rows}. If those are returns, mine with --where {condition}."]
    return []
