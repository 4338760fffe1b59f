"""Apriori's loop. All the work is in the SQL of `sql/miners/apriori/`; this only decides what runs next."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from toolkit.common.errors import Overflow
from toolkit.common.progress import Log, Pass
from toolkit.db.quoting import Sql
from toolkit.db.templates import render
from toolkit.miners import thresholds
from toolkit.miners.contract import Histogram, Itemsets, Limits

if TYPE_CHECKING:
    from toolkit.miners.in_sql.baskets import SqlBaskets

# Given the positions, the frequent items and the pass to describe itself in: the query of the pair counters.
PairCounter = Callable[[Sql, Sql, Pass], Sql]

BIT_LENGTHS = [*(8**power for power in range(3, 10)), 999_999_992]  # DuckDB builds none longer


class Forecast(NamedTuple):
    """What lies ahead of a search, before it takes on the next level."""

    itemsets: int  # at least so many, counting those found
    joined: int  # candidates of the next level, before pruning
    words: int  # to a candidate, roughly
    limits: Limits | None  # None while the thresholds are still rising


def count_every_pair(positions: Sql, items: Sql, entry: Pass) -> Sql:
    return render("miners/apriori/pair_counts", positions=positions)


class LevelwiseSearch:
    """One search, from single items up."""

    def __init__(
        self, baskets: "SqlBaskets", limits: Limits, log: Log, count_pairs: PairCounter = count_every_pair
    ) -> None:
        self.baskets, self.limits, self.log, self.count_pairs = baskets, limits, log, count_pairs
        self.db, self.found = baskets.db, 0

    def run(self) -> Itemsets:
        self.item_level()
        if self.limits.max_size > 1:
            level = self.pair_level()
            for k in range(3, self.limits.max_size + 1):
                if not (forecast := self.forecast(level, k)).joined:
                    break
                self.check(forecast)
                level = self.next_level(level, k, forecast.joined)
        return Itemsets(self.itemsets, self.found)

    def query(self, template: str, **values: object) -> Sql:
        return render(f"miners/apriori/{template}", min_count=self.threshold(), **values)

    def threshold(self) -> Sql:
        return thresholds.in_sql(self.limits.min_counts)

    def item_level(self) -> None:
        vocabulary = self.baskets.vocabulary
        self.db.heading("Level 1: frequent items")
        with self.log.step("level 1", 1) as entry:
            values = {"dictionary": vocabulary.dictionary, "targeted": vocabulary.targeted}
            self.items = self.db.scratch("level_1", self.query("items", item_counts=self.baskets.item_counts, **values))
            self.itemsets = self.db.scratch("itemsets", self.query("collect", k=1, level=self.items))
            entry.candidates = entry.counters = vocabulary.ids - 1
            entry.pruned, entry.frequent = 0, self.db.count(self.items)
            self.found = self.db.count(self.itemsets)

    def pair_level(self) -> Sql:
        db, items = self.db, self.items
        db.heading("Level 2: frequent pairs")
        with self.log.step("level 2", 2) as entry:
            self.positions = db.scratch(
                "positions", self.query("positions", basket_items=self.baskets.basket_items, items=items)
            )
            entry.candidates, entry.pruned = db.value(self.query("possible_pairs", items=items)), 0
            counters = db.scratch("pair_counts", self.count_pairs(self.positions, items, entry))
            level = db.scratch("level_2", self.query("pairs", pair_counts=counters, items=items))
            entry.counters, entry.frequent = db.count(counters), self.collect(level, 2)
        self.baskets_per_item, most = db.row(self.query("baskets_per_item", level=level))
        self.bit_lengths = BIT_LENGTHS[: bisect_left(BIT_LENGTHS, most) + 1]
        return level

    def next_level(self, parents: Sql, k: int, joined: int) -> Sql:
        db = self.db
        db.heading(f"Level {k}: join, prune and count")
        with self.log.step(f"level {k}", k) as entry:
            # Under a target, the subset without the first item holds no target, and so was never counted.
            checked = range(2 if self.baskets.vocabulary.targeted else 1, k - 1)
            if k == 3:
                query = self.query("pair_bits", level=parents, positions=self.positions, lengths=self.bit_lengths)
                parents = db.scratch("bits_2", query)
            shared = {"k": k, "level": parents, "checked": checked}
            candidates = db.scratch(f"candidates_{k}", self.query("candidates", **shared))
            frequent = db.scratch(f"frequent_{k}", self.query("count", candidates=candidates, **shared))
            level = db.scratch(f"level_{k}", self.query("level", frequent=frequent, **shared))
            implied = db.value(self.query("implied", level=level))
            entry.counters, entry.frequent = db.count(candidates), self.collect(level, k)
            entry.candidates, entry.pruned = joined, joined - entry.counters - implied
            entry.detail = f"{implied:,} follow from perfect items, and need no counter" if implied else None
            db.drop(candidates, frequent, parents)
        return level

    def collect(self, level: Sql, k: int) -> int:
        """Add a level to the itemsets found, and return its size."""
        added = self.db.append(self.itemsets, self.query("collect", k=k, level=level))
        self.found += added
        return added

    def forecast(self, level: Sql, k: int) -> Forecast:
        families = self.db.rows(self.query("forecast", level=level))
        room = min(self.limits.max_size - k + 2, 64)
        sure = sum(n * math.comb(safe, extra) for _, safe, n in families for extra in range(2, min(safe, room) + 1))
        joined = sum(n * math.comb(members, 2) for members, _, n in families)
        return Forecast(self.found + sure, joined, int(self.baskets_per_item) // 64 + 1, self.limits)

    def check(self, forecast: Forecast) -> None:
        if forecast.itemsets > self.limits.max_itemsets:
            raise Overflow
        self.baskets.watch(forecast)


class RisingSearch(LevelwiseSearch):
    """Looks for the k most frequent itemsets. After each level, the thresholds rise above the k-th count so far."""

    def __init__(self, baskets: "SqlBaskets", limits: Limits, k: int, overall: bool) -> None:
        super().__init__(baskets, limits, Log())
        self.k, self.overall = k, overall

    def leading_counts(self) -> list[Histogram]:
        floors = self.limits.min_counts
        self.run()
        self.rise()
        leading = thresholds.histograms(self.db, self.itemsets, len(floors), self.overall)
        for counts, floor, risen in zip(leading, floors, self.limits.min_counts, strict=False):
            if risen > floor:  # the ties that it rose above make up the k
                counts[risen - 1] = self.k
        return leading

    def collect(self, level: Sql, k: int) -> int:
        added = super().collect(level, k)
        self.rise(level)
        return added

    def rise(self, *levels: Sql) -> None:
        if self.found < self.k:
            return
        floors = self.limits.min_counts
        leading = thresholds.histograms(self.db, self.itemsets, len(floors), self.overall)
        kth = [thresholds.kth_count(counts, self.k) for counts in leading] * (len(floors) if self.overall else 1)
        self.limits = self.limits._replace(
            min_counts=[max(floor, tie + 1) for floor, tie in zip(floors, kth, strict=True)]
        )
        self.found -= self.db.run(self.query("drop_rare", sets=self.itemsets))
        for level in levels:
            self.db.run(self.query("drop_rare", sets=level))

    def check(self, forecast: Forecast) -> None:
        self.baskets.watch(forecast._replace(itemsets=self.found, limits=None))
