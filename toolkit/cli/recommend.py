"""`toolkit recommend`."""

from typing import Annotated

from typer import Argument

import toolkit
from toolkit.cli import options
from toolkit.cli.output import Output, keywords
from toolkit.cli.terminal import progress_line


def recommend(
    db: options.Db,
    cart: Annotated[list[str] | None, Argument(metavar="[ITEM]...", help="The items in the cart.")] = None,
    table: options.OtherTable = None,
    query: options.Query = None,
    where: options.SourceWhere = None,
    tid: options.Tid = None,
    item: options.Item = None,
    best: options.Best = False,
    limit: Annotated[int | None, options.option(options.OUTPUT, "N", "The most items for each basket.")] = None,
    format: options.OutputFormat = None,
    output: options.OutputFile = None,
    schema: options.Schema = "mined",
    source: options.SourceDb = None,
) -> None:
    """Suggest next items for one cart, or for every basket of a table."""
    given, out = keywords(locals()), Output(format, output, limit)
    with toolkit.open(db, schema, source) as result:
        with progress_line() as progress:
            found = result.recommend(**given, limit=out.limit, progress=progress)
        out.send(found, "Nothing to suggest. Mine with no threshold, or with --partners 20, to get more.")
