"""Recounts the best rules in each store, season or group, and says where they differ from the rest."""

from toolkit.baskets.encode import encode
from toolkit.baskets.item_names import find_items
from toolkit.common.errors import ToolkitError
from toolkit.common.progress import Log
from toolkit.db import types
from toolkit.db.database import Relation
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.miners.local import LocalMiner
from toolkit.results.listings import chosen_rules
from toolkit.results.other_baskets import OtherSource, open_other
from toolkit.results.selection import Selection
from toolkit.storage import views
from toolkit.storage.reader import StoredRun

_MOST_ROWS = 20_000_000


def compare(
    stored: StoredRun, other: OtherSource, by: str, selection: Selection, limit: int | None, log: Log
) -> Relation:
    db = stored.db
    if stored.traits.segmented:
        raise ToolkitError("compare recounts the rules of all the baskets. Mine again without --by.")
    log.announce("deriving the rules")
    rules = chosen_rules(stored, "best_rules", selection)
    log.announce("reading the baskets")
    if not other.names_baskets:
        other = other._replace(where=stored.run["where_clause"])
    settings, source = open_other(stored, other, by)
    lines = encode(db, source, excluded=list(find_items(db, source.rows, stored.run["excluded_items"])))
    dictionary, segments = lines.vocabulary.dictionary, lines.vocabulary.segment_count
    rule_count = db.count(rules)
    if (comparisons := rule_count * segments) > _MOST_ROWS:
        raise ToolkitError(
            f"{rule_count:,} rules in {segments:,} segments would be over {_MOST_ROWS:,} rows. "
            "Choose fewer rules, with --varied, --across or --rules, or a coarser --by."
        )
    kinds = [str(db.columns(table)["item"]) for table in (stored.tables.items, dictionary)]
    mined, given = (Sql("item") if kinds[0] == kinds[1] else types.plain_text(Sql("item"), kind) for kind in kinds)
    parts = db.scratch(
        "parts", stored.query("results/segment_parts", rules=rules, dictionary=dictionary, mined=mined, given=given)
    )
    with LocalMiner(db, lines, settings, log) as miner:
        baskets = miner.counter(db.count(parts) // segments)
        log.announce("counting")
        counted = {
            "counts": baskets.count(Sql(f"(SELECT DISTINCT ids FROM {parts})")),
            "profile": baskets.size_profile([1] * segments),
        }
        values = {"rules": rules, "parts": parts, "dictionary": dictionary, "segments": lines.vocabulary.segments}
        rows = db.scratch(
            "compared",
            render(
                "results/comparison",
                sizes=literal(baskets.sizes),
                limit=limit,
                comparisons=max(comparisons, 1),
                **values,
                **counted,
            ),
        )
    spelled = views.RULES.of(rules, stored.traits)
    return db.detached(stored.query("results/compared", rows=rows, rules=spelled, segments=lines.vocabulary.segments))
