"""Chooses what a report shows of a result, segment by segment, at a bounded cost."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from toolkit.db.quoting import commas, literal
from toolkit.results.preview import Preview, preview
from toolkit.storage import views
from toolkit.storage.reader import StoredRun

CHARTED_ITEMS = 12
_SEGMENTS = 1_000
_ITEMSETS, _SIZE = 20_000, 4  # rules come from at most these, unless deriving all is no more work
_ROWS, _ROWS_IN_ALL = 5_000, 30_000  # for one segment, and for all together


class Rule(NamedTuple):
    """A rule, or an itemset as a rule with no consequent."""

    antecedent: list[Any]  # item ids at first, and then their texts
    consequent: list[Any]
    baskets: int
    antecedent_count: int = 0
    consequent_count: int = 0
    log_p_value: float | None = None  # of best rules only


@dataclass
class Segment:
    id: int
    name: str | None
    baskets: int
    min_count: int
    among: int = 0  # the rows that `rules` are the first of
    best_among: int = 0
    rules: list[Rule] = field(default_factory=list)
    items: dict[str, int] = field(default_factory=dict)  # counts, highest first
    ids: dict[str, str] = field(default_factory=dict)  # each of those as the source has it


class Contents(NamedTuple):
    segments: list[Segment]  # largest first
    origin: dict[str, int] | None  # how many itemsets of what size gave a segment's rules; None for all


def choose_contents(stored: StoredRun, by_size: dict[int, int]) -> Contents:
    db = stored.db
    segments = {row[0]: Segment(*row) for row in db.rows(stored.query("report/segments", most=_SEGMENTS))}
    ids, most = commas(map(literal, segments)), min(_ROWS, _ROWS_IN_ALL // len(segments))
    origin = None
    if stored.refusal("rules"):
        query = stored.query("report/itemsets", segments=ids, most=most)
        for segment_id, among, items, count in db.rows(query):
            segments[segment_id].among = among
            segments[segment_id].rules.append(Rule(items, [], count))
    else:
        leading = preview(stored, by_size, _ITEMSETS, _SIZE, list(segments) if stored.traits.segmented else ())
        origin = None if leading.whole else {"itemsets": leading.itemsets, "size": leading.largest}
        _add_rules(stored, leading, segments, most)
    named = {item for one in segments.values() for rule in one.rules for item in rule.antecedent + rule.consequent}
    query = stored.query(
        "report/items",
        segments=ids,
        most=CHARTED_ITEMS,
        named=literal(sorted(named)),
    )
    texts = {}
    for segment_id, item_id, text, item, count in db.rows(query):
        segments[segment_id].ids[text] = item
        texts[item_id], segments[segment_id].items[text] = text, count

    def spelled(ids: list[int]) -> list[str]:
        return [texts[item] for item in ids]

    for segment in segments.values():
        segment.rules = [
            rule._replace(antecedent=spelled(rule.antecedent), consequent=spelled(rule.consequent))
            for rule in segment.rules
        ]
    return Contents(list(segments.values()), origin)


def _add_rules(stored: StoredRun, leading: Preview, segments: dict[int, Segment], most: int) -> None:
    query = stored.query(
        "report/rules",
        rules=leading.rules,
        best=leading.best_rules,
        best_first=views.BEST_FIRST,
        most=most,
    )
    for segment_id, among, best_among, *rule in stored.db.rows(query):
        if segment := segments.get(segment_id):
            segment.among, segment.best_among = among, best_among
            segment.rules.append(Rule(*rule))
