"""`toolkit compare`."""

from typing import Annotated

import toolkit
from toolkit.cli import options
from toolkit.cli.output import Output, keywords
from toolkit.cli.terminal import progress_line


def compare(
    db: options.Db,
    by: Annotated[
        str, options.option(None, "COLUMN", 'What tells the groups apart: a column, or SQL such as "week > 26".')
    ],
    varied: options.Varied = False,
    across: options.Across = False,
    within: options.Within = False,
    antecedent: options.Antecedent = None,
    consequent: options.Consequent = None,
    rules: options.Rules = None,
    table: options.OtherTable = None,
    query: options.Query = None,
    where: options.SourceWhere = None,
    tid: options.Tid = None,
    item: options.Item = None,
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.OutputFile = None,
    schema: options.Schema = "mined",
    source: options.SourceDb = None,
) -> None:
    """Recount the best rules in each store, season or group. The clearest differences come first."""
    given, out = keywords(locals()), Output(format, output, limit)
    with toolkit.open(db, schema, source) as result:
        with progress_line() as progress:
            found = result.compare(**given, limit=out.limit, progress=progress)
        out.send(found, "No best rules to compare. Loosen the filters, or mine more baskets.")
