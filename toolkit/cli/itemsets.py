"""`toolkit itemsets`."""

from typing import Annotated, Any, get_args

import toolkit
from toolkit.cli import options
from toolkit.cli.output import Output
from toolkit.results.listings import Kind

Kinds: Any = options.one_of(get_args(Kind))


def itemsets(
    db: options.Db,
    kind: Annotated[Kinds, options.option(None, None, "Which itemsets.")] = Kinds.all,
    item: Annotated[list[str] | None, options.option(None, "ITEM", "Only sets with this item. Repeatable.")] = None,
    where: options.Where = None,
    sort: options.Sort = None,
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.OutputFile = None,
    schema: options.Schema = "mined",
) -> None:
    """List itemsets, most frequent first."""
    out = Output(format, output, limit)
    with toolkit.open(db, schema) as result:
        found = result.find_itemsets(kind, item=item, where=where, sort=sort, limit=out.limit)
        out.send(found, "No itemsets. Loosen the filters, or mine at a lower threshold.")
