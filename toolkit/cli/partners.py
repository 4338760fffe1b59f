"""`toolkit partners`."""

from typing import Annotated

from typer import Argument

import toolkit
from toolkit.cli import options
from toolkit.cli.output import Output, keywords


def partners(
    db: options.Db,
    items: Annotated[
        options.Texts, Argument(metavar="[ITEM]...", help="[default: every item, best sellers first]")
    ] = None,
    where: options.Where = None,
    sort: options.Sort = None,
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.OutputFile = None,
    schema: options.Schema = "mined",
) -> None:
    """List what goes with some items, however rare they are."""
    given, out = keywords(locals()), Output(format, output, limit)
    with toolkit.open(db, schema) as result:
        found = result.find_partners(**given, limit=out.limit)
        out.send(found, "No partners. Two items must share at least two baskets, and more than chance would give.")
