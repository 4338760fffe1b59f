"""What a run read and found, at a bounded cost however large its views are."""

import re
from typing import Any

from toolkit import columns, leaders, syntax, views
from toolkit.database import projected
from toolkit.listings import Selection
from toolkit.stored import Stored
from toolkit.syntax import Sql
from toolkit.templates import render

_ITEMSETS, _SIZE = 5_000, 3  # the leading rules come from at most these
_SHOWN = ("antecedent", "consequent", "label", "count", "confidence", "lift")


def summarise(stored: Stored, top_rules: int) -> dict[str, Any]:
    db, run = stored.db, stored.run
    segments, baskets, lowest, highest, items = db.row(stored.within(render("store/totals")))
    by_size = leaders.sizes(stored)
    summary: dict[str, Any] = {column: run[column] for column in columns.RUN} | {
        "schema": stored.schema_parts[-1],
        "sql_schema": ".".join(map(_as_typed, stored.schema_parts)),
        "segments": segments,
        "baskets": baskets,
        "items": items,
        "min_count": lowest,
        "highest_min_count": highest,
        "above_ties": db.value(stored.within(render("store/above_ties"))),
        "itemsets": sum(by_size.values()),
        "itemsets_by_size": by_size,
        "rules": None,
        "top_rules": [],
        "top_rules_are_best": False,
        "top_rules_from": None,
    }
    if top_rules and not stored.shape.refusal("rules"):
        summary |= _top_rules(stored, leaders.leaders(stored, by_size, _ITEMSETS, _SIZE), top_rules)
    return summary


def _top_rules(stored: Stored, leading: leaders.Leaders, count: int) -> dict[str, Any]:
    """The best rules, varied; failing those, the rules of the highest leverage."""
    shown = ["segment"] * stored.shape.segmented + list(_SHOWN)

    def first(rules: Sql, order: str) -> list[dict[str, Any]]:
        chosen = Selection(Sql(order), count, varied=True)
        query = stored.within(views.VIEWS["rules"].shown(stored.shape, chosen.of(rules), chosen.full_order))
        rows = projected(stored.db.relation(query), syntax.commas(map(Sql, shown))).fetchall()
        return [dict(zip(shown, row, strict=True)) for row in rows]

    best = first(leading.best_rules, views.BEST_FIRST) if leading.best_rules else []
    return {
        "rules": stored.db.count(leading.rules) if leading.whole else None,
        "top_rules": best or first(leading.rules, "leverage DESC, confidence DESC"),
        "top_rules_are_best": bool(best),
        "top_rules_from": None if leading.whole else leading.itemsets,
    }


def _as_typed(part: str) -> str:
    return part if re.fullmatch(r"[a-z_][a-z0-9_]*", part) else syntax.name(part)
