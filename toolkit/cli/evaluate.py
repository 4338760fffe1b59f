"""`toolkit evaluate`."""

import toolkit
from toolkit.cli import options
from toolkit.cli.output import Output, keywords
from toolkit.cli.terminal import progress_line


def evaluate(
    db: options.Db,
    table: options.OtherTable = None,
    query: options.Query = None,
    where: options.SourceWhere = None,
    tid: options.Tid = None,
    item: options.Item = None,
    best: options.Best = False,
    varied: options.Varied = False,
    across: options.Across = False,
    within: options.Within = False,
    antecedent: options.Antecedent = None,
    consequent: options.Consequent = None,
    rules: options.Rules = None,
    sort: options.Sort = None,
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.OutputFile = None,
    schema: options.Schema = "mined",
    source: options.SourceDb = None,
) -> None:
    """Recount the rules on other baskets. --where alone picks other rows of the mined table."""
    given, out = keywords(locals()), Output(format, output, limit)
    with toolkit.open(db, schema, source) as result:
        with progress_line() as progress:
            found = result.evaluate(**given, limit=out.limit, progress=progress)
        out.send(found, "No rules to evaluate. Mine at lower thresholds.")
