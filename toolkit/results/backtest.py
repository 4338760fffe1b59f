"""Measures how good the recommendations are: hides an item of each later basket, and sees if it is suggested."""

from toolkit.common.errors import ToolkitError
from toolkit.common.progress import Log
from toolkit.db import types
from toolkit.db.database import Relation
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.results.other_baskets import OtherSource, read_baskets, require_later_baskets
from toolkit.results.recommend import Method, method_for, suggest
from toolkit.storage.reader import StoredRun

_BASELINE: Method = "best sellers"


def backtest(stored: StoredRun, other: OtherSource, best: bool, suggestions: int, seed: int, log: Log) -> Relation:
    db = stored.db
    _, source, lines = read_baskets(stored, other, log, ordered=True)
    require_later_baskets(stored, source, lines)
    values = {
        "contents": render("results/contents", lines=lines, segmented=stored.traits.segmented, items=True),
        "plain": types.plain_text(Sql("item"), str(db.columns(lines.table)["item"])),
        "excluded": literal(stored.run["excluded_items"]),
    }
    dealt = db.scratch("dealt", render("results/hidden", seed=seed, **values))
    if not db.count(dealt):
        raise ToolkitError("No basket has two items, so none can be hidden. Check --table, --where and --tid.")
    shown = db.scratch("shown", render("results/not_hidden", dealt=dealt))
    methods: list[tuple[Sql, Sql]] = []
    for method in method_for(stored, best), _BASELINE:
        methods.append((literal(method), suggest(stored, shown, lines.span, suggestions, log, method, best)))
    return db.detached(stored.query("results/hit_rates", dealt=dealt, methods=methods))
