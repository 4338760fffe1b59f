"""Options that several commands share."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

SOURCE, OUTPUT = "The source", "Output"
Text = str | None
Texts = list[str] | None
Number = int | None
Switch = bool | None


def option(group: str | None, metavar: str | None, help: str, *flags: str) -> Any:
    """An option that the help lists under `group`."""
    return Option(*flags, metavar=metavar, help=help, rich_help_panel=group, show_default=not flags)


def one_of(choices: Iterable[str]) -> Any:
    return StrEnum("Choice", {choice: choice for choice in choices})


Db = Annotated[Path, Option("--db", envvar="TOOLKIT_DB", metavar="FILE", help="The DuckDB database.")]
Schema = Annotated[str, option(OUTPUT, "NAME", "The schema that holds the results.")]
Quiet = Annotated[bool, option(OUTPUT, None, "No progress and no summary.", "--quiet", "-q")]
Json = Annotated[bool, option(OUTPUT, None, "Print the summary as JSON, on stdout.", "--json")]

OtherTable = Annotated[str | None, option(SOURCE, "NAME", "A table of baskets, by default with the mined columns.")]
SourceDb = Annotated[
    Path | None, option(SOURCE, "FILE", "For results made with -o: the mined database, if it has moved.")
]
Query = Annotated[str | None, option(SOURCE, "SELECT", "A query to read instead of a table.")]
Tid = Annotated[list[str] | None, option(SOURCE, "COLUMN", "The basket column; repeat for a composite key.")]
Item = Annotated[str | None, option(SOURCE, "COLUMN", "The item column.")]
SourceWhere = Annotated[str | None, option(SOURCE, "EXPR", "Read only the rows for which this SQL holds.")]

Best = Annotated[bool, Option("--best", help="Only rules that are significant and not redundant.")]
Varied = Annotated[bool, Option("--varied", help="Skip a rule if earlier rules name all its items.")]
Across = Annotated[bool, Option("--across", help="Only where the two sides share no category.")]
Within = Annotated[bool, Option("--within", help="Only where the two sides share a category.")]
Rules = Annotated[Text, option(None, "EXPR", 'Only rules for which this SQL holds: "lift > 2".')]
Antecedent = Annotated[Texts, option(None, "ITEM", "Only rules with this item on the left.", "--antecedent", "--if")]
Consequent = Annotated[Texts, option(None, "ITEM", "Only rules with this item on the right.", "--consequent", "--then")]
Where = Annotated[str | None, option(None, "EXPR", 'SQL on the columns, such as "lift > 2 AND count >= 50".')]
Sort = Annotated[str | None, option(None, "ORDER", 'A column, best first; or SQL, such as "count ASC, lift DESC".')]

Formats: Any = one_of(["table", "csv", "json", "parquet"])
OutputFormat = Annotated[Formats | None, option(OUTPUT, None, "[default: by the ending of -o, else table]", "--format")]
OutputFile = Annotated[Path | None, option(OUTPUT, "FILE", "Write here, not to stdout.", "--output", "-o")]
Limit = Annotated[int | None, option(OUTPUT, "N", "The most rows. [default: 20 in a table, else all]")]
