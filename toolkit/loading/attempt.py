"""What a format makes of a file, and the state that formats and layouts share."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from uuid import uuid4

import duckdb

from toolkit.common.errors import ToolkitError, listing
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.loading.request import Request

if TYPE_CHECKING:
    from toolkit.loading.guessing.sample import Guess

TEXT = "text"  # the type of cells as people typed them: still to be trimmed, and perhaps numbers
TEXTS = "text[]"
LONGEST_ROW = 2_000_000  # characters
UNREADABLE = (duckdb.InvalidInputException, duckdb.IOException)  # how DuckDB gives up on a file

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells
Records = Callable[[], Iterator[Record]]


class UnclearColumns(ToolkitError):
    """Neither the flags nor the default names say how a file holds its baskets. The load goes on to guess."""

    def __init__(self, label: str, missing: str, names: Iterable[str], problem: str | None = None) -> None:
        self.label, self.missing = label, missing
        self.listed = f"Its columns are: {listing((name[:60] for name in names if name), 30)}."
        if problem:
            self.listed = f"Column {missing!r} {problem}. {self.listed}"
        super().__init__(f"{label}: {self.listed}" if problem else f"{label} has no column {missing!r}. {self.listed}")


class Column(NamedTuple):
    value: Sql
    type: str = TEXT  # or TEXTS, or a DuckDB type
    named: bool = True
    nominal: bool = False  # declared to be categories, even if they look like numbers

    @property
    def is_list(self) -> bool:
        return self.type.endswith("]")


@dataclass
class FileTable:
    """One file as a table."""

    label: str
    table: Sql
    columns: dict[str, Column]
    records: Records | None = None  # the rows again, to find the line of a bad value
    separator: str | None = None
    is_grid: bool = False  # laid out for people, so it may hold totals and repeated headers


@dataclass
class Attempt:
    """One attempt to understand the files.

    They are surveyed on `probe`, a private connection, so that a bad file cannot abort the caller's
    transaction. The first attempt leaves text files to DuckDB's reader. If that gives up, a `careful`
    one reads them row by row, and so either copes or names the line.

    A load that has the transaction to itself starts `hopeful`: if the first rows are regular, the others
    are checked as they are written, which saves reading them twice. One that fails the check undoes the write.
    """

    request: Request
    probe: Database
    folder: Path
    in_callers_transaction: bool
    hopeful: bool = False
    careful: bool = False
    stored_types: dict[str, str] = field(default_factory=dict)  # of the table that is appended to
    guess: "Guess | None" = None  # that chose the flags, if the user did not
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def again(self, careful: bool = False, hopeful: bool = False) -> "Attempt":
        """The next attempt, without the findings of this one."""
        return replace(self, hopeful=hopeful, careful=careful, left_out=Counter(), notes=[])

    def temporary(self) -> Path:
        return self.folder / uuid4().hex

    def spool(self, label: str, records: Iterable[Record]) -> Sql:
        """Rows that Python has read, as a table with the list column `cells`."""
        path, encode = self.temporary(), json.JSONEncoder(ensure_ascii=False).encode
        with path.open("w", encoding="utf-8") as spooled:
            for line, cells in records:
                row = encode(cells)
                if len(row) > 2 * LONGEST_ROW:
                    raise too_long(label, line)
                spooled.write(f'{{"cells":{row}}}\n')
        return render("loading/read_spool", path=literal(path))


def cell(at: int) -> Sql:
    """One cell of a spooled row, counted from 0."""
    return Sql(f"nullif(cells[{at + 1}], '')")


def malformed(label: str, line: int, problem: str) -> ToolkitError:
    return ToolkitError(f"{label}, line {line}: {problem}")


def too_long(label: str, line: int) -> ToolkitError:
    return malformed(label, line, f"the row is past the limit of {LONGEST_ROW:,} characters. Split it.")


def tidy(name: str) -> str:
    """A column name without stray spaces and line breaks."""
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").replace("\0", "").split())


def distinct_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, each with a suffix where it repeats an earlier one regardless of case."""
    used, distinct = {name.casefold() for name in taken}, []
    for name in names:
        free, copy = name, 1
        while free.casefold() in used:
            copy += 1
            free = f"{name}_{copy}"
        used.add(free.casefold())
        distinct.append(free)
    return distinct
