"""The commands that read results."""

import json
from typing import Annotated

from typer import Argument, Option

import toolkit
from toolkit.cli import options, story
from toolkit.cli.output import Output
from toolkit.cli.terminal import printable_lines, progress_line
from toolkit.cli.terminal import table as as_table
from toolkit.listings import KINDS

Where = Annotated[str | None, Option(metavar="EXPR", help='SQL on the columns, such as "lift > 2 AND count >= 50".')]
Sort = Annotated[
    str | None, Option(metavar="ORDER", help='A column, best first; or SQL, such as "count ASC, lift DESC".')
]
Table = Annotated[
    str | None,
    Option(metavar="NAME", help="A table of baskets, by default with the columns that were mined."),
]


def itemsets(
    db: options.Db,
    kind: Annotated[str, Option(metavar="|".join(KINDS), help="Which itemsets.")] = "all",
    item: Annotated[list[str] | None, Option(metavar="ITEM", help="Only sets with this item. Repeatable.")] = None,
    where: Where = None,
    sort: Sort = None,
    limit: options.Limit = None,
    format: options.Format = None,
    output: options.Output = None,
    schema: options.Schema = "mined",
) -> None:
    """List itemsets, most frequent first."""
    out = Output(format, output, limit)
    with toolkit.open(db, schema) as result:
        found = result.find_itemsets(kind, item=item, where=where, sort=sort, limit=out.limit)
        out.send(found, "No itemsets. Loosen the filters, or mine at a lower threshold.")


def rules(
    db: options.Db,
    best: options.Best = False,
    varied: options.Varied = False,
    measures: Annotated[bool, Option("--measures", help="Add the contingency table and every measure.")] = False,
    negative: Annotated[
        bool, Option("--negative", help="Only items that go together less than by chance: substitutes.")
    ] = False,
    item: Annotated[
        list[str] | None, Option(metavar="ITEM", help="Only rules with this item on either side. Repeatable.")
    ] = None,
    antecedent: Annotated[
        list[str] | None,
        Option("--antecedent", "--if", metavar="ITEM", help="Only rules with this item on the left. Repeatable."),
    ] = None,
    consequent: Annotated[
        list[str] | None,
        Option(
            "--consequent",
            "--then",
            metavar="ITEM",
            help="Only rules with this item on the right. Repeatable.",
        ),
    ] = None,
    where: Where = None,
    sort: Sort = None,
    limit: options.Limit = None,
    format: options.Format = None,
    output: options.Output = None,
    schema: options.Schema = "mined",
) -> None:
    """List rules: by lift, or with --best by strength of evidence."""
    out = Output(format, output, limit)
    items = {"item": item, "antecedent": antecedent, "consequent": consequent}
    with toolkit.open(db, schema) as result:
        found = result.find_rules(
            best=best,
            varied=varied,
            measures=measures,
            negative=negative,
            where=where,
            sort=sort,
            limit=out.limit,
            **items,
        )
        lower = "with --min-confidence 0" if negative else "at lower thresholds"
        out.send(found, f"No rules. Loosen the filters, or mine {lower}.", best)


def recommend(
    db: options.Db,
    cart: Annotated[list[str] | None, Argument(metavar="[ITEM]...", help="The items in the cart.")] = None,
    table: Table = None,
    query: options.Query = None,
    where: options.SourceWhere = None,
    tid: options.Tid = None,
    item: options.Item = None,
    best: options.Best = False,
    limit: Annotated[
        int | None,
        Option(metavar="N", help="The most items for each basket. [default: all; a table shows 20 rows]"),
    ] = None,
    format: options.Format = None,
    output: options.Output = None,
    schema: options.Schema = "mined",
) -> None:
    """Suggest next items for one cart, or for every basket of a table."""
    out = Output(format, output, limit)
    with toolkit.open(db, schema) as result:
        with progress_line() as progress:
            found = result.recommend(
                cart,
                table=table,
                query=query,
                where=where,
                tid=tid,
                item=item,
                best=best,
                limit=out.limit,
                progress=progress,
            )
        out.send(found, "No rule applies. Mine at lower thresholds to get more.")


def evaluate(
    db: options.Db,
    table: Table = None,
    query: options.Query = None,
    where: options.SourceWhere = None,
    tid: options.Tid = None,
    item: options.Item = None,
    best: options.Best = False,
    varied: options.Varied = False,
    limit: options.Limit = None,
    format: options.Format = None,
    output: options.Output = None,
    schema: options.Schema = "mined",
) -> None:
    """Recount the rules on other baskets. --where alone picks other rows of the mined table."""
    out = Output(format, output, limit)
    with toolkit.open(db, schema) as result:
        with progress_line() as progress:
            found = result.evaluate(
                table,
                query=query,
                where=where,
                tid=tid,
                item=item,
                best=best,
                varied=varied,
                limit=out.limit,
                progress=progress,
            )
        out.send(found, "No rules to evaluate. Mine at lower thresholds.")


def status(db: options.Db, schema: options.Schema = "mined", as_json: options.Json = False) -> None:
    """Show what was mined, and how, pass by pass."""
    with toolkit.open(db, schema) as result:
        summary, passes = (
            result.summary(top_rules=0),
            result.passes.order("position").project("* EXCLUDE (position)"),
        )
        header, rows = passes.columns, passes.fetchall()
    if as_json:
        print(
            json.dumps(
                summary | {"passes": [dict(zip(header, row, strict=True)) for row in rows]},
                default=str,
                indent=2,
            )
        )
    else:
        print(f"Mined at {summary['started_at']:%Y-%m-%d %H:%M} UTC, into schema {schema}.")
        print(f"{printable_lines(story.overview(summary))}\n\n{as_table(header, rows)}")
