"""`toolkit load`."""

import json
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

import toolkit
from toolkit.cli.options import Db, Json, Quiet
from toolkit.cli.terminal import printable, progress_line, say
from toolkit.loading import LoadReport

Text = str | None
Texts = list[str] | None


def load(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Files, a folder or zip of XML, or - for stdin.")],
    db: Db,
    table: Annotated[str, Option(metavar="NAME", help="The table to write.")] = "baskets",
    layout: Annotated[
        str,
        Option(
            metavar="lines|baskets|matrix|table",
            help="A row is an order line, a list of items, a row of 0/1 marks, or a case with attributes.",
        ),
    ] = "lines",
    tid: Annotated[Texts, Option(metavar="COLUMN", help="Names the basket; repeat for a composite key.")] = None,
    item: Annotated[Text, Option(metavar="COLUMN", help="Holds the item. In XML, an element path.")] = None,
    replace: Annotated[bool, Option("--replace", help="Replace the table if it exists.")] = False,
    append: Annotated[bool, Option("--append", help="Add to the table if it exists.")] = False,
    split: Annotated[Text, Option(metavar="TEXT", help="Split a cell into items at this text.")] = None,
    ignore: Annotated[Texts, Option(metavar="COLUMN", help="Leave a column out; repeatable.")] = None,
    numbered: Annotated[bool, Option("--numbered", help="No column is an id: number the rows.")] = False,
    bins: Annotated[int | None, Option(metavar="N", help="Bins for a table's numbers (4); 0 for none.")] = None,
    categorical: Annotated[Texts, Option(metavar="COLUMN", help="Do not bin this column; repeatable.")] = None,
    format: Annotated[Text, Option(metavar="csv|parquet|json|xlsx|arff|xml", help="Default: by extension.")] = None,
    encoding: Annotated[Text, Option(metavar="NAME", help="Such as cp1252 or utf-16. Default: UTF-8.")] = None,
    separator: Annotated[Text, Option(metavar="CHAR", help="Or comma, semicolon, tab, space, pipe.")] = None,
    header: Annotated[bool | None, Option("--header/--no-header", help="Whether a row names the columns.")] = None,
    totals: Annotated[
        bool | None, Option("--totals/--no-totals", help="Whether a row such as Total,1,501 holds totals.")
    ] = None,
    skip: Annotated[int | None, Option(metavar="N", help="Lines to pass over at the top.")] = None,
    sheet: Annotated[Text, Option(metavar="NAME", help="The sheet of a workbook.")] = None,
    decimal: Annotated[Text, Option(metavar=".|,", help="The decimal mark, where it is in doubt.")] = None,
    dates: Annotated[Text, Option(metavar="dmy|mdy", help="The order of dates like 01/02/2024.")] = None,
    memory_limit: Annotated[Text, Option(metavar="SIZE", help="Such as 2GB.")] = None,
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
