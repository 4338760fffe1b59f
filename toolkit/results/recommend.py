"""Suggests next items for a cart, or for every basket of a table."""

from typing import Any

from toolkit.baskets.item_names import find_items, require_items
from toolkit.common.errors import UsageError, listing, warn
from toolkit.common.options import texts
from toolkit.common.progress import Log
from toolkit.db.database import Relation, column_of
from toolkit.db.quoting import Sql, commas, literal, name, nested
from toolkit.db.templates import render
from toolkit.results.other_baskets import OtherSource, read_baskets
from toolkit.storage import views
from toolkit.storage.reader import StoredRun

_BASKETS_AT_ONCE = 50_000  # bounds the matches that are held


def for_cart(stored: StoredRun, cart: Any, best: bool, limit: int | None) -> Relation:
    db, names, items = stored.db, texts(cart), stored.tables.items
    if not names:
        raise UsageError("Name the items of a cart, or give --table.")
    found = find_items(db, items, names) or require_items(db, items, names, "The cart")
    if unknown := [name for name in names if name not in found]:  # new or excluded
        warn(f"Passed over, as no mined item is called that: {listing(map(repr, unknown))}.")
    lines = db.scratch("cart", stored.query("results/cart", items=commas(map(literal, found.values()))))
    near = db.scratch("near_cart", stored.query("results/near_cart", cart=lines))
    rules = _ranked_rules(stored, best, itemsets=near, cart=lines)
    suggestions = db.scratch("suggestions", render("results/cart_suggestions", rules=rules, limit=limit))
    return _recommendations(stored, rules, suggestions, keys=[], numbers=None)


def for_table(stored: StoredRun, other: OtherSource, best: bool, limit: int | None, log: Log) -> Relation:
    db = stored.db
    settings, source, lines = read_baskets(stored, other, log)
    rules = _ranked_rules(stored, best)
    contents = db.scratch("contents", column_of(lines.table, Sql("basket, id")))
    values = {
        "rules": rules,
        "prefixes": db.scratch("prefixes", render("results/prefixes", rules=rules)),
        "limit": limit,
    }

    def from_basket(first: int) -> Sql:
        log.announce("matching rules", first / max(lines.span, 1))
        return render("results/suggestions", lines=contents, first=first, last=first + _BASKETS_AT_ONCE - 1, **values)

    suggestions = db.scratch("suggestions", from_basket(0))
    for first in range(_BASKETS_AT_ONCE, lines.span, _BASKETS_AT_ONCE):
        db.append(suggestions, from_basket(first))
    keys = source.keys
    if not lines.numbers:
        keys = [Sql(f"CAST(CAST(basket AS BIGINT) + {lines.lowest} AS {db.columns(source.rows)['tid_1']})")]
    named = zip(keys, [Sql("tid")] if len(keys) == 1 else map(name, settings.tid), strict=True)
    return _recommendations(stored, rules, suggestions, keys=list(named), numbers=lines.numbers)


def _ranked_rules(stored: StoredRun, best: bool, **narrowed: Sql) -> Sql:
    rules = stored.rows("best_rules" if best else "rules", one_item=True, **narrowed)
    return stored.db.scratch("rules", stored.query("results/ranked_rules", rules=rules))


def _recommendations(stored: StoredRun, rules: Sql, suggestions: Sql, **baskets: object) -> Relation:
    used = views.RULES.of(nested(render("results/used_rules", rules=rules, suggestions=suggestions)))
    values = {"segmented": stored.traits.segmented, "suggestions": suggestions, "rules": used}
    return stored.db.detached(stored.query("results/recommendations", **values, **baskets))
