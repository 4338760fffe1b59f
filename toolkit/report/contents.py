"""Chooses what a report holds, so that every item of every segment gets its share of the room."""

from itertools import accumulate
from typing import Any

from toolkit.db.quoting import Sql, nested
from toolkit.db.templates import render
from toolkit.storage import views
from toolkit.storage.reader import StoredRun
from toolkit.storage.tables import TABLES

MOST_FINDINGS = 200_000
CHARTED_ITEMS = 12
FINDINGS_PER_SPARE_ITEM = 3  # a spare item is one that no finding names
_SEGMENTS = 5_000
_SPLITS = 500_000  # rules that are not among the best come from the smallest itemsets, with about this many splits
_ITEMSETS = 30_000  # where there are no rules
_WAIT = 100  # about how many turns real findings get for each of a rare guess

Table = dict[str, list[Any]]  # by column


class Contents:
    """Rules, partners and avoided pairs, queued for room. It holds until the transaction ends."""

    def __init__(self, stored: StoredRun, by_size: dict[int, int]) -> None:
        self._stored = stored
        self._segments = self._table("segments", most=_SEGMENTS)
        self.largest = _largest_affordable(by_size)
        sources, self._unseen = self._itemsets() if stored.refusal("rules") else self._rules()
        if stored.traits.partnered:
            sources |= {"partners": stored.rows("partners"), "avoided": stored.rows("avoided_pairs")}
        self._findings = self._scratch("findings", **dict.fromkeys(["rules", "best", "partners"]) | sources)
        self._chosen = self._scratch(
            "chosen", findings=self._findings, segments=self._segments["id"], most=MOST_FINDINGS, wait=_WAIT
        )
        if "best" in sources:
            quality = stored.rows("rule_quality", itemsets=self._scratch("unjudged", chosen=self._chosen))
            self._chosen = self._scratch("judged", chosen=self._chosen, quality=quality)

    def first(self, most: int) -> dict[str, Table]:
        """The first `most` findings of the queue, with their items and segments."""
        segments = {column: values[: max(most, 1)] for column, values in self._segments.items()}
        held = nested(render("report/held", chosen=self._chosen, most=most, segments=segments["id"]))
        counted = {"findings": self._findings, "held": held}
        spare = most // FINDINGS_PER_SPARE_ITEM
        items = {"segments": segments["id"], "unseen": self._unseen, "spare": spare, "charted": CHARTED_ITEMS}
        estimated = self._stored.traits.estimated
        return {
            "segments": segments,
            "left_out": self._table("left_out", by_item=False, **counted),
            "items": self._table("first_items", **counted, **items),
            "findings": self._table("first_findings", held=held, best_first=views.BEST_FIRST, estimated=estimated),
        }

    def _rules(self) -> tuple[dict[str, Sql], Sql]:
        """Where rules come from, and itemsets that show which items have further ones."""
        sources = {"rules": self._stored.rows("rules", itemsets=_sized(2, self.largest))}
        if not self._stored.refusal("best_rules"):
            sources["best"] = self._stored.rows("best_rules")
        return sources, _sized(self.largest + 1, self.largest + 1)

    def _itemsets(self) -> tuple[dict[str, Sql], Sql]:
        """The same, for a result that has no rules."""
        leading = self._scratch("leading_itemsets", most=_ITEMSETS)
        return {"itemsets": leading}, nested(render("report/other_itemsets", stored=TABLES, leading=leading))

    def _query(self, template: str, **values: object) -> Sql:
        return self._stored.query(f"report/{template}", attributes=self._stored.traits.attributes, **values)

    def _scratch(self, template: str, **values: object) -> Sql:
        return self._stored.db.scratch(template, self._query(template, **values))

    def _table(self, template: str, **values: object) -> Table:
        relation = self._stored.db.relation(self._query(template, **values))
        columns = list(zip(*relation.fetchall(), strict=True)) or [()] * len(relation.columns)
        return dict(zip(relation.columns, map(list, columns), strict=True))


def _sized(smallest: int, largest: int) -> Sql:
    return nested(render("report/sized_itemsets", stored=TABLES, smallest=smallest, largest=largest))


def _largest_affordable(by_size: dict[int, int]) -> int:
    """The size up to which all rules can be derived quickly. Those of pairs always are."""
    sizes = sorted(by_size)
    splits = accumulate(by_size[size] * (2**size - 2) for size in sizes)
    return max([2, *(size for size, total in zip(sizes, splits, strict=True) if total <= _SPLITS)])
