"""`toolkit rules`."""

from typing import Annotated

import toolkit
from toolkit.cli import options
from toolkit.cli.options import Texts, option
from toolkit.cli.output import Output, keywords
from toolkit.cli.terminal import say


def rules(
    db: options.Db,
    best: options.Best = False,
    varied: options.Varied = False,
    measures: Annotated[bool, option(None, None, "Add the contingency table and every measure.", "--measures")] = False,
    negative: Annotated[bool, option(None, None, "Only rules with a lift below 1.", "--negative")] = False,
    across: options.Across = False,
    within: options.Within = False,
    item: Annotated[Texts, option(None, "ITEM", "Only rules with this item on either side. Repeatable.")] = None,
    antecedent: options.Antecedent = None,
    consequent: options.Consequent = None,
    where: options.Where = None,
    sort: options.Sort = None,
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.OutputFile = None,
    schema: options.Schema = "mined",
) -> None:
    """List rules: by lift, or with --best by strength of evidence."""
    given, out = keywords(locals()), Output(format, output, limit)
    with toolkit.open(db, schema) as result:
        lower = "with --min-confidence 0" if negative else "at lower thresholds"
        out.send(result.find_rules(**given, limit=out.limit), f"No rules. Loosen the filters, or mine {lower}.", best)
    if negative:
        say(
            "A lift below 1 can be chance, or just small baskets. For pairs that are shown to avoid each other, those "
            "that never meet included, run toolkit partners --avoided, or query the view avoided_pairs."
        )
