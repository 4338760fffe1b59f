"""`toolkit load`."""

import json
from dataclasses import asdict
from typing import Annotated, Any, get_args

from typer import Argument

import toolkit
from toolkit.cli.options import Db, Json, Quiet, Switch, Text, Texts, one_of, option
from toolkit.cli.terminal import printable, progress_line, say
from toolkit.loading import LoadReport, request

_TABLE, _COLUMNS, _FILE = "The table", "Baskets and items", "Reading the file"
Layouts: Any = one_of(get_args(request.Layout))
FileFormats: Any = one_of(get_args(request.Format))
Marks: Any = one_of(get_args(request.DecimalMark))
Orders: Any = one_of(get_args(request.DateOrder))


def load(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Files, a folder or zip of XML, or - for stdin.")],
    db: Db,
    table: Annotated[str, option(_TABLE, "NAME", "The table to write.")] = "baskets",
    replace: Annotated[bool, option(_TABLE, None, "Replace the table if it exists.", "--replace")] = False,
    append: Annotated[bool, option(_TABLE, None, "Add to the table if it exists.", "--append")] = False,
    memory_limit: Annotated[Text, option(_TABLE, "SIZE", "For writing it, such as 2GB.")] = None,
    layout: Annotated[
        Layouts | None,
        option(_COLUMNS, None, "A row is an order line, a list of items, 0/1 marks, or a case's attributes."),
    ] = None,
    tid: Annotated[Texts, option(_COLUMNS, "COLUMN", "Names the basket; repeat for a composite key.")] = None,
    item: Annotated[Text, option(_COLUMNS, "COLUMN", "Holds the item. In XML or JSON, a path.")] = None,
    split: Annotated[Text, option(_COLUMNS, "TEXT", "Split a cell into items at this text.")] = None,
    ignore: Annotated[Texts, option(_COLUMNS, "COLUMN", "Leave a column out; repeatable.")] = None,
    numbered: Annotated[bool, option(_COLUMNS, None, "No column is an id: number the rows.", "--numbered")] = False,
    fill_down: Annotated[
        Switch, option(_COLUMNS, None, "Whether a row with no key has the key above it.", "--fill-down/--no-fill-down")
    ] = None,
    present: Annotated[Text, option(_COLUMNS, "WORD", "In a matrix, the mark of an item that is present.")] = None,
    bins: Annotated[int | None, option(_COLUMNS, "N", "Bins for a table's numbers (4); 0 for none.")] = None,
    categorical: Annotated[Texts, option(_COLUMNS, "COLUMN", "Do not bin this column; repeatable.")] = None,
    format: Annotated[FileFormats | None, option(_FILE, None, "Default: by extension.")] = None,
    encoding: Annotated[Text, option(_FILE, "NAME", "Such as cp1252 or utf-16. Default: UTF-8.")] = None,
    separator: Annotated[Text, option(_FILE, "CHAR", "Or comma, semicolon, tab, space, pipe.")] = None,
    header: Annotated[Switch, option(_FILE, None, "Whether a row names the columns.", "--header/--no-header")] = None,
    totals: Annotated[Switch, option(_FILE, None, "Whether Total,1,501 is totals.", "--totals/--no-totals")] = None,
    skip: Annotated[int | None, option(_FILE, "N", "Lines to pass over at the top.")] = None,
    sheet: Annotated[Text, option(_FILE, "NAME", "The sheet of a workbook.")] = None,
    decimal: Annotated[Marks | None, option(_FILE, None, "The decimal mark, where it is in doubt.")] = None,
    dates: Annotated[Orders | None, option(_FILE, None, "The order of dates like 01/02/2024.")] = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> None:
    """Load files into a basket table."""
    options = {key: value for key, value in locals().items() if key not in ("as_json", "quiet")}
    with progress_line(quiet) as progress:
        report = toolkit.load(**options, progress=progress)
    if as_json:
        print(json.dumps(asdict(report), indent=2))
    elif not quiet:
        say("\n".join(map(printable, _summary(report))))


def _summary(report: LoadReport) -> list[str]:
    separator = f", separator {report.separator}" if report.separator else ""
    files = f"{len(report.files):,} files, " if len(report.files) > 1 else ""
    facts = [
        ("Read as", f"{files}{report.format}, layout {report.layout}{separator}"),
        *([("Guessed", report.guessed)] if report.guessed else []),
        ("Columns", ", ".join(f"{name} {kind}" for name, kind in report.columns.items())),
        ("A basket", "{" + ", ".join(report.sample) + "}"),
        *(("Left out", f"{what}: {count:,}") for what, count in report.left_out.items()),
        *(("Note", note) for note in report.notes),
    ]
    if report.similar_labels:
        groups = "; ".join(" / ".join(map(repr, group[:4])) for group in report.similar_labels[:5])
        facts.append(("Note", f"Labels that differ only in case, spacing or punctuation stay apart: {groups}"))
    figures = f"{report.rows:,} rows, {report.baskets:,} baskets, {report.items:,} items"
    return [f"Loaded {figures} into {report.table}.", *(f"  {name:<9} {fact}" for name, fact in facts)]
