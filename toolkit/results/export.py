"""Writes a relation as CSV, JSON or Parquet."""

import os
import re
import shutil
from pathlib import Path
from typing import BinaryIO

from toolkit.common.errors import UsageError
from toolkit.common.options import choice
from toolkit.common.temporary import temporary_folder
from toolkit.db import quoting
from toolkit.db.connections import plain_errors
from toolkit.db.database import Relation, projected
from toolkit.db.quoting import literal
from toolkit.db.templates import render
from toolkit.results.output_files import replacing

FORMATS = ("csv", "json", "parquet")

# A spreadsheet runs a cell that opens with one of these signs, plain or full-width. In many countries it starts a
# new cell at each semicolon, whatever the quotes; so may a tab or a line break.
_SIGNS = '[\\s\u00a0\u3000"]*[-=+@\uff0d\uff1d\uff0b\uff20]'
FORMULA = f"(^|[;\\t\\r\\n])({_SIGNS})"


def export(relation: Relation, to: str | os.PathLike[str] | BinaryIO, format: str | None = None) -> None:
    """Write to a path, whose ending gives the default format, or to a binary stream.

    In CSV a list is a JSON array, and text that a spreadsheet would run as a formula gets an apostrophe
    in front. JSON is one array of objects. In both, infinity is written 1e999.
    """
    if isinstance(to, str | os.PathLike):
        if not format and Path(to).suffix[1:].lower() not in FORMATS:
            raise UsageError(f"The name {Path(to).name} does not say which format to write. Give --format.")
        with replacing(to) as draft:
            _write(relation, draft, choice("format", format or Path(to).suffix[1:].lower(), FORMATS))
        return
    with plain_errors(), temporary_folder() as folder:
        draft = folder / "export"
        _write(relation, draft, choice("format", format or "csv", FORMATS))
        with draft.open("rb") as written:
            shutil.copyfileobj(written, to)


def _write(relation: Relation, path: Path, format: str) -> None:
    columns = [
        (quoting.name(column), literal(column), kind.id)
        for column, kind in zip(relation.columns, relation.types, strict=True)
    ]
    if format == "parquet":
        relation.write_parquet(str(path))
    elif format == "csv":
        headings = [quoting.name(re.sub(FORMULA, r"\1'\2", column)) for column in relation.columns]
        patterns = {"formula": literal(FORMULA), "signs": literal(_SIGNS)}
        cells = render("results/export/csv", columns=list(zip(columns, headings, strict=True)), **patterns)
        projected(relation, cells).write_csv(str(path), header=True)
    else:
        objects = projected(relation, render("results/export/json", columns=columns))
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.write("[")
            separator = "\n"
            for batch in objects.to_arrow_reader(10_000):
                file.write(separator + ",\n".join(batch.column(0).to_pylist()))
                separator = ",\n"
            file.write("\n]\n")
