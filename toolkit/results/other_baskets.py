"""Reads baskets to apply a stored run to, in that run's numbering."""

import json
from typing import Any, NamedTuple

from toolkit.baskets.encode import Lines, encode
from toolkit.baskets.source import Source, open_source
from toolkit.common.credentials import MASK
from toolkit.common.errors import ToolkitError, UsageError, warn
from toolkit.common.progress import Log
from toolkit.db.templates import render
from toolkit.miners.settings import Settings
from toolkit.storage.reader import StoredRun


class OtherSource(NamedTuple):
    """What the user said of them. By default they have the columns that were mined."""

    table: Any = None
    query: str | None = None
    where: str | None = None
    tid: Any = None
    item: str | None = None

    @property
    def names_baskets(self) -> bool:
        return self.table is not None or bool(self.query or self.where)


def open_other(stored: StoredRun, other: OtherSource, by: str | None) -> tuple[Settings, Source]:
    """With no table or query, the source that was mined. The run's joins are repeated."""
    run, (data, query, where, tid, item) = stored.run, other
    if data is None and not query:
        data, query = run["source_table"], json.loads(run["settings"]).get("query")
        if not data and not query:
            raise UsageError("The rules were not mined from a table, so give --table as well.")
    if MASK in f"{query}{where}" and (query != other.query or where == run["where_clause"]):
        raise UsageError("The run's --query or --where was stored without its credentials. Give it again.")
    columns = {"tid": tid or run["tid_columns"], "item": item or run["item_column"], "by": by}
    settings = Settings.parse(columns | {"query": query or None, "where": where or None})
    return settings, open_source(stored.db, data, settings, stored.joins)


def read_baskets(
    stored: StoredRun, other: OtherSource, log: Log, ordered: bool = False
) -> tuple[Settings, Source, Lines]:
    run = stored.run
    if not other.names_baskets:
        raise UsageError("Say which baskets to use, with --table, --where or both.")
    log.announce("reading the baskets")
    settings, source = open_other(stored, other, run["by_column"])
    lines = encode(stored.db, source, known=stored.vocabulary(), ordered=ordered)
    values = {"rows": source.rows, "keys": source.keys, "lines": lines.table, "segments": lines.vocabulary.segments}
    rows, unmatched, segments = stored.db.row(render("results/unmatched", **values))
    if unmatched:
        excluded = " or were excluded" if run["excluded"] else ""
        of_segments = f" Segments that matched no mined segment: {segments:,}." if segments else ""
        warn(f"{unmatched:,} of {rows:,} rows matched no mined item{excluded}.{of_segments}")
    return settings, source, lines


def require_later_baskets(stored: StoredRun, source: Source, lines: Lines) -> None:
    """Fail if there are no baskets to test on, and warn if some of them were mined."""
    if lines.counts.rows == lines.counts.null_tids:
        raise ToolkitError("There are no baskets to test on. Check --table and --where.")
    sampled, same_key, same_items = stored.db.row(
        stored.query("results/overlap", sample=source.sample(stored.run["source_rows"]))
    )
    if source.description == stored.run["source"] and not source.description.startswith("<"):  # not a frame
        same_items = same_key
    if same_items and 2 * same_items >= same_key:  # else another table merely numbers its baskets alike
        share = "All" if same_items == sampled else f"About {max(same_items / sampled, 0.01):.0%}"
        warn(
            f"{share} of these baskets overlap those that were mined, so the figures will look better than they are. "
            "For a fair test, mine the earlier baskets and give only later ones here."
        )
