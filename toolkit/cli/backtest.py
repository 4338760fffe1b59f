"""`toolkit backtest`."""

from typing import Annotated

import toolkit
from toolkit.cli import options
from toolkit.cli.output import Output, keywords
from toolkit.cli.terminal import progress_line


def backtest(
    db: options.Db,
    table: options.OtherTable = None,
    query: options.Query = None,
    where: options.SourceWhere = None,
    tid: options.Tid = None,
    item: options.Item = None,
    best: options.Best = False,
    suggestions: Annotated[int, options.option(None, "N", "The items to suggest for each basket.")] = 10,
    seed: Annotated[int, options.option(None, "N", "Chooses which item of each basket is hidden.")] = 0,
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.OutputFile = None,
    schema: options.Schema = "mined",
    source: options.SourceDb = None,
) -> None:
    """Hide an item of each later basket, and see how often recommend finds it."""
    given, out = keywords(locals()), Output(format, output, limit)
    with toolkit.open(db, schema, source) as result:
        with progress_line() as progress:
            found = result.backtest(**given, progress=progress)
        out.send(found if out.limit is None else found.limit(out.limit), "")
