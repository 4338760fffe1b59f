"""Recounts stored rules on other baskets."""

from toolkit.common.errors import ToolkitError
from toolkit.common.progress import Log
from toolkit.db.database import Relation
from toolkit.db.quoting import literal
from toolkit.db.templates import render
from toolkit.miners.local import LocalMiner
from toolkit.results.other_baskets import OtherSource, read_baskets
from toolkit.results.selection import Selection
from toolkit.storage import views
from toolkit.storage.reader import StoredRun


def evaluate(stored: StoredRun, other: OtherSource, best: bool, selection: Selection, log: Log) -> Relation:
    db = stored.db
    settings, _, lines = read_baskets(stored, other, log)
    if not lines.counts.rows:
        raise ToolkitError("There are no baskets to evaluate on. Check --table and --where.")
    log.announce("deriving the rules")
    chosen = selection.chosen(stored.rows("best_rules" if best else "rules"))
    rules = db.scratch("rules", stored.query("results/ordered", rules=chosen, order=selection.full_order))
    parts = db.scratch("parts", render("results/parts", rules=rules))
    with LocalMiner(db, lines, settings, log) as miner:
        baskets = miner.counter(db.count(parts))
        log.announce("counting")
        values = {"counts": baskets.count(parts), "sizes": literal(baskets.sizes), "segmented": stored.traits.segmented}
    return db.detached(stored.query("results/evaluation", rules=views.RULES.of(rules), **values))
