"""Applies stored rules to other baskets: to suggest next items, and to see whether the rules hold."""

from collections.abc import Mapping
from typing import Any

from toolkit import memory, syntax, views
from toolkit.baskets import Baskets, encode, find_items, require_items
from toolkit.database import Relation
from toolkit.errors import ToolkitError, UsageError, listing, warn
from toolkit.job import Job, Log
from toolkit.listings import Selection
from toolkit.settings import Settings, texts
from toolkit.source import Source, open_source
from toolkit.stored import Stored
from toolkit.syntax import Sql, commas, literal, nested
from toolkit.templates import render

_BASKETS_AT_ONCE = 50_000  # bounds the matches that are held


def for_cart(stored: Stored, cart: Any, best: bool, limit: int | None, log: Log) -> Relation:
    db, names = stored.db, texts(cart)
    if not names:
        raise UsageError("Name the items of a cart, or give --table.")
    items = stored.view("_toolkit_items")
    found = find_items(db, items, names) or require_items(db, items, names, "The cart")
    if unknown := [name for name in names if name not in found]:  # new or excluded
        warn(f"Passed over, as no mined item is called that: {listing(map(repr, unknown))}.")
    lines = db.scratch("cart", stored.within(render("apply/cart", items=commas(map(literal, found.values())))))
    near = db.scratch("near_cart", stored.within(render("apply/near_cart", sets=views.ITEMSETS, cart=lines)))
    rules = _ranked_rules(stored, views.splits(stored.shape, near, one_item=True, cart=lines), best)
    suggestions = db.scratch("suggestions", render("apply/cart_suggestions", rules=rules, limit=limit))
    return _recommendations(stored, rules, suggestions, keys=[], numbers=None)


def _recommendations(stored: Stored, rules: Sql, suggestions: Sql, **baskets: object) -> Relation:
    used = views.RULES.spell(nested(render("apply/used_rules", rules=rules, suggestions=suggestions)))
    values = {"segmented": stored.shape.segmented, "suggestions": suggestions, "rules": used}
    return stored.db.detached(stored.within(render("apply/recommendations", **values, **baskets)))


def for_table(
    stored: Stored, data: Any, options: Mapping[str, Any], best: bool, limit: int | None, log: Log
) -> Relation:
    db = stored.db
    settings, source, baskets = _other_baskets(stored, data, options, log)
    rules = _ranked_rules(stored, views.splits(stored.shape, one_item=True), best)
    lines = db.scratch("contents", Sql(f"FROM {baskets.lines}"))
    suggestions = _suggestions(stored, rules, lines, baskets.span, limit, log)
    keys = source.keys
    if not baskets.numbers:
        keys = [Sql(f"CAST(CAST(basket AS BIGINT) + {baskets.lowest} AS {db.columns(source.rows)['tid_1']})")]
    names = [Sql("tid")] if len(keys) == 1 else map(syntax.name, settings.tid)
    return _recommendations(
        stored, rules, suggestions, keys=list(zip(keys, names, strict=True)), numbers=baskets.numbers
    )


def evaluate(
    stored: Stored, data: Any, options: Mapping[str, Any], best: bool, selection: Selection, log: Log
) -> Relation:
    from toolkit.algorithms.recount import recount

    db, shape = stored.db, stored.shape
    settings, _, baskets = _other_baskets(stored, data, options, log)
    if not baskets.survey.rows:
        raise ToolkitError("There are no baskets to evaluate on. Check --table and --where.")
    log.announce("deriving the rules")
    chosen = selection.of(_rules(stored, views.splits(shape), best))
    rules = db.scratch("rules", stored.within(render("apply/ordered", rules=chosen, order=selection.full_order)))
    log.announce("counting")
    job = Job(db, baskets, settings, log, memory.budget(None, baskets.survey.rows))
    counts, sizes = recount(job, render("apply/parts", rules=rules))
    values = {
        "rules": views.RULES.spell(rules),
        "counts": counts,
        "sizes": literal(sizes),
        "segmented": shape.segmented,
    }
    return db.detached(stored.within(render("apply/evaluation", **values)))


def _other_baskets(stored: Stored, data: Any, options: Mapping[str, Any], log: Log) -> tuple[Settings, Source, Baskets]:
    """Read as the mined ones were, unless the options say otherwise."""
    run = stored.run
    given = {option: value for option, value in options.items() if value}
    settings = Settings.parse({"tid": run["tid_columns"], "item": run["item_column"], "by": run["by_column"]} | given)
    if data is None and not settings.query:
        if not settings.where:
            raise UsageError("Say which baskets to use, with --table, --where or both.")
        if not (data := run["source_table"]):
            raise UsageError("The rules were not mined from a table, so give --table as well as --where.")
    log.announce("reading the baskets")
    source = open_source(stored.db, data, settings)
    baskets = encode(stored.db, source, settings, stored.vocabulary())
    _note_unmatched(stored, source, baskets)
    return settings, source, baskets


def _note_unmatched(stored: Stored, source: Source, baskets: Baskets) -> None:
    values = {"rows": source.rows, "keys": source.keys, "lines": baskets.lines, "segments": baskets.vocabulary.segments}
    rows, unmatched, segments = stored.db.row(render("apply/unmatched", **values))
    if unmatched:
        excluded = " or were excluded" if stored.run["excluded"] else ""
        of_segments = f" Segments that matched no mined segment: {segments:,}." if segments else ""
        warn(f"{unmatched:,} of {rows:,} rows matched no mined item{excluded}.{of_segments}")


def _rules(stored: Stored, splits: Sql, best: bool) -> Sql:
    stored.view("best_rules" if best else "rules")  # refused if the run cannot have them
    return views.rules(views.judged(stored.shape, True, splits) if best else splits)


def _ranked_rules(stored: Stored, splits: Sql, best: bool) -> Sql:
    return stored.db.scratch("rules", stored.within(render("apply/ranked_rules", rules=_rules(stored, splits, best))))


def _suggestions(stored: Stored, rules: Sql, lines: Sql, span: int, limit: int | None, log: Log) -> Sql:
    db = stored.db
    prefixes = db.scratch("prefixes", render("apply/prefixes", rules=rules))
    log.announce("matching rules")

    def from_basket(first: int) -> Sql:
        last = first + _BASKETS_AT_ONCE - 1
        values = {"rules": rules, "prefixes": prefixes, "lines": lines, "limit": limit}
        return render("apply/suggestions", first=first, last=last, **values)

    suggestions = db.scratch("suggestions", from_basket(0))
    for first in range(_BASKETS_AT_ONCE, span, _BASKETS_AT_ONCE):
        log.advance(first / span)
        db.run(Sql(f"INSERT INTO {suggestions}\n{from_basket(first)}"))
    return suggestions
