"""Suggests next items for a cart, or for every basket of a table."""

from typing import Any, Literal

from toolkit.baskets.item_names import find_items, require_items
from toolkit.common.errors import UsageError, listing, warn
from toolkit.common.options import NO_LIMIT, texts
from toolkit.common.progress import Log
from toolkit.db.database import Relation, column_of
from toolkit.db.quoting import Sql, commas, literal, name, nested
from toolkit.db.templates import render
from toolkit.results.other_baskets import OtherSource, read_baskets
from toolkit.storage import views
from toolkit.storage.reader import StoredRun
from toolkit.storage.tables import TABLES

Method = Literal["rules", "partners", "best sellers"]

_BASKETS_AT_ONCE = 50_000  # bounds the matches that are held


def for_cart(stored: StoredRun, cart: Any, best: bool, limit: int | None) -> Relation:
    db, names, items = stored.db, texts(cart), stored.tables.items
    if not names:
        raise UsageError("Name the items of a cart, or give --table.")
    found = find_items(db, items, names) or require_items(db, items, names, "The cart")
    if unknown := [name for name in names if name not in found]:  # new or excluded
        warn(f"Passed over, as no mined item is called that: {listing(map(repr, unknown))}.")
    lines = db.scratch("cart", stored.query("results/cart", items=commas(map(literal, found.values()))))
    if method_for(stored, best) == "partners":
        values = {"first": 0, "last": NO_LIMIT, "limit": limit, "longest": len(found), "partners": True}
        suggestions = render("results/by_partners", stored=TABLES, run=stored.traits, contents=lines, **values)
    else:
        near = db.scratch("near_cart", stored.query("results/near_cart", cart=lines))
        ids = column_of(lines, Sql("id"))
        rules = _ranked_rules(stored, best, itemsets=near, holding=[ids], kept=ids)
        suggestions = render(
            "results/by_rules", rules=rules, matches=render("results/cart_suggestions", rules=rules, limit=limit)
        )
    return _shown(stored, nested(suggestions), keys=[], numbers=None)


def for_table(stored: StoredRun, other: OtherSource, best: bool, limit: int | None, log: Log) -> Relation:
    db = stored.db
    settings, source, lines = read_baskets(stored, other, log)
    contents = db.scratch("contents", render("results/contents", lines=lines, segmented=stored.traits.segmented))
    suggestions = suggest(stored, contents, lines.span, limit, log, method_for(stored, best), best)
    keys = source.keys
    if not lines.numbers:
        keys = [Sql(f"CAST(CAST(basket AS BIGINT) + {lines.lowest} AS {db.columns(source.rows)['tid_1']})")]
    named = zip(keys, [Sql("tid")] if len(keys) == 1 else map(name, settings.tid), strict=True)
    return _shown(stored, suggestions, keys=list(named), numbers=lines.numbers)


def method_for(stored: StoredRun, best: bool) -> Method:
    """Partners, if the run has them. But with --best or --target, the user asked for certain rules."""
    return "partners" if stored.traits.partnered and not best and not stored.traits.targeted else "rules"


def suggest(
    stored: StoredRun, contents: Sql, span: int, limit: int | None, log: Log, method: Method, best: bool = False
) -> Sql:
    """A table of ranked suggestions for the baskets of `contents`, whose numbers are below `span`."""
    db = stored.db
    if method == "rules":
        rules = _ranked_rules(stored, best)
        prefixes = db.scratch("prefixes", render("results/prefixes", rules=rules))
    else:
        longest = db.value(render("results/longest", contents=contents))

    def from_basket(first: int) -> Sql:
        log.announce("finding suggestions", first / max(span, 1))
        values = {"first": first, "last": first + _BASKETS_AT_ONCE - 1, "limit": limit, "contents": contents}
        if method == "rules":
            return render(
                "results/by_rules",
                rules=rules,
                matches=render("results/matches", rules=rules, prefixes=prefixes, **values),
            )
        partners = method == "partners"
        return stored.query("results/by_partners", run=stored.traits, longest=longest, partners=partners, **values)

    suggestions = db.scratch("suggestions", from_basket(0))
    for first in range(_BASKETS_AT_ONCE, span, _BASKETS_AT_ONCE):
        db.append(suggestions, from_basket(first))
    return suggestions


def _ranked_rules(stored: StoredRun, best: bool, **narrowed: object) -> Sql:
    rules = stored.rows("best_rules" if best else "rules", one_item=True, **narrowed)
    return stored.db.scratch("rules", stored.query("results/ranked_rules", rules=rules))


def _shown(stored: StoredRun, suggestions: Sql, **baskets: object) -> Relation:
    values = {"segmented": stored.traits.segmented, "suggestions": views.RULES.of(suggestions, stored.traits)}
    return stored.db.detached(stored.query("results/recommendations", **values, **baskets))
