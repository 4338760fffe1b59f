"""Recounts stored rules on other baskets."""

from toolkit.common.progress import Log
from toolkit.db.database import Relation
from toolkit.db.quoting import literal
from toolkit.db.templates import render
from toolkit.miners.local import LocalMiner
from toolkit.results.listings import chosen_rules
from toolkit.results.other_baskets import OtherSource, read_baskets, require_later_baskets
from toolkit.results.selection import Selection
from toolkit.storage import views
from toolkit.storage.reader import StoredRun


def evaluate(stored: StoredRun, other: OtherSource, view: str, selection: Selection, log: Log) -> Relation:
    db = stored.db
    settings, source, lines = read_baskets(stored, other, log)
    require_later_baskets(stored, source, lines)
    log.announce("deriving the rules")
    rules = chosen_rules(stored, view, selection)
    judged = "expected_count" in db.columns(rules)
    parts = db.scratch("parts", render("results/parts", rules=rules))
    with LocalMiner(db, lines, settings, log) as miner:
        baskets = miner.counter(db.count(parts))
        log.announce("counting")
        values: dict[str, object] = {
            "counts": baskets.count(parts),
            "profile": baskets.size_profile([1] * len(baskets.sizes)),
        }
    values |= {"sizes": literal(baskets.sizes), "segmented": stored.traits.segmented, "judged": judged}
    return db.detached(stored.query("results/evaluation", rules=views.RULES.of(rules, stored.traits), **values))
