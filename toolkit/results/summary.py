"""What a run read and found, at a bounded cost however large its views are."""

import re
from typing import Any

from toolkit.db.database import column_of
from toolkit.db.quoting import Sql, commas, name, nested
from toolkit.results.preview import Preview, preview
from toolkit.results.selection import Selection
from toolkit.storage import columns, views
from toolkit.storage.reader import StoredRun

_ITEMSETS, _SIZE = 5_000, 3  # the leading rules come from at most these
_TOTALS = ("segments", "baskets", "min_count", "highest_min_count", "above_ties", "items")
_SHOWN = (
    "segment",
    "antecedent",
    "consequent",
    "label",
    "count",
    "confidence",
    "lift",
    "adjusted_lift",
    "customers",
    "extra_value",
)


def summarise(stored: StoredRun, top_rules: int) -> dict[str, Any]:
    by_size = dict(stored.db.rows(stored.query("results/sizes")))
    summary: dict[str, Any] = {column: stored.run[column] for column in columns.RUN} | {
        **dict(zip(_TOTALS, stored.db.row(stored.query("results/totals")), strict=True)),
        "schema": stored.schema_parts[-1],
        "sql_schema": ".".join(map(_as_typed, stored.schema_parts)),
        "itemsets": sum(by_size.values()),
        "itemsets_by_size": by_size,
        "partnered_items": stored.db.value(stored.query("results/partnered")) if stored.traits.partnered else 0,
        "profiled": stored.run["profiled"],
        "joins": [join._asdict() for join in stored.joins],
        "rules": None,
        "top_rules": [],
        "top_rules_are_best": False,
        "top_rules_are_across": False,
        "top_rules_from": None,
    }
    if top_rules and not stored.refusal("rules"):
        summary |= _top_rules(stored, preview(stored, by_size, _ITEMSETS, _SIZE), top_rules)
    return summary


def _top_rules(stored: StoredRun, leading: Preview, count: int) -> dict[str, Any]:
    """The best rules, varied, and across categories if any are; failing those, the rules of the highest leverage."""

    def first(view: str, rules: Sql, order: str, across: bool = False) -> list[dict[str, Any]]:
        selection = Selection(Sql(order), count, varied=True).by_category(stored, across, False)
        shown = [column for column in views.VIEWS[view].meanings(stored.traits) if column in _SHOWN]
        query = column_of(nested(selection.query(stored, view, rules)), commas(map(name, shown)))
        return [dict(zip(shown, row, strict=True)) for row in stored.db.rows(query)]

    best, across = [], []
    if leading.best_rules:
        if "category" in stored.traits.attributes:
            across = first("best_rules", leading.best_rules, views.BEST_FIRST, across=True)
        best = across or first("best_rules", leading.best_rules, views.BEST_FIRST)
    return {
        "rules": stored.db.value(stored.query("results/count", rows=leading.rules)) if leading.whole else None,
        "top_rules": best or first("rules", leading.rules, "leverage DESC, confidence DESC"),
        "top_rules_are_best": bool(best),
        "top_rules_are_across": bool(across),
        "top_rules_from": None if leading.whole else leading.itemsets,
    }


def _as_typed(part: str) -> str:
    return part if re.fullmatch(r"[a-z_][a-z0-9_]*", part) else name(part)
