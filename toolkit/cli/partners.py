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
    avoided: Annotated[
        bool, options.option(None, None, "The pairs that meet less than expected.", "--avoided")
    ] = False,
    across: options.Across = False,
    within: options.Within = False,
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
        none = "No partners. Two items must share at least two baskets, and more than chance would give."
        out.send(found, "No pair is shown to meet less than expected." if avoided else none)
