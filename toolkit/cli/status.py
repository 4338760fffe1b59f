"""`toolkit status`."""

import json

import toolkit
from toolkit.cli import options, summary_text
from toolkit.cli.terminal import printable_lines, table

_FRESHNESS = {
    True: "The source has changed since then. Mine again to bring the results up to date.",
    False: "The source has as many rows as then, and its first rows are the same.",
    None: "Whether the source has changed since then cannot be told.",
}


def status(
    db: options.Db, schema: options.Schema = "mined", as_json: options.Json = False, source: options.SourceDb = None
) -> None:
    """Show what was mined, and how, pass by pass."""
    with toolkit.open(db, schema, source) as result:
        summary, passes = result.summary(top_rules=0), result.passes.order("position").project("* EXCLUDE (position)")
        header, rows = passes.columns, passes.fetchall()
        summary["source_changed"] = result.source_changed()
    if as_json:
        summary["passes"] = [dict(zip(header, row, strict=True)) for row in rows]
        print(json.dumps(summary, default=str, indent=2))
    else:
        print(f"Mined at {summary['started_at']:%Y-%m-%d %H:%M} UTC, into schema {schema}.")
        print(_FRESHNESS[summary["source_changed"]])
        print(printable_lines(summary_text.overview(summary)), summary_text.method(summary), sep="\n")
        print(f"\n{table(header, rows)}")
