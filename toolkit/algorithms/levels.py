"""Apriori's loop. All the work is in the SQL of `sql/apriori/`; this only decides what runs next."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from toolkit import thresholds
from toolkit.job import Job, Log, Pass
from toolkit.syntax import Sql
from toolkit.templates import render

# Given the seats, the frequent items and the pass to describe itself in: the query of the pair counters.
PairCounter = Callable[[Sql, Sql, Pass], Sql]


class Runaway(Exception):
    """At the present thresholds there are more itemsets than the limit."""


class Outlook(NamedTuple):
    """What lies ahead of a search, before it takes on the next level."""

    itemsets: int  # at least so many, counting those found
    joined: int  # candidates of the next level, before pruning
    words: int  # to a candidate, roughly


class Result(NamedTuple):
    itemsets: Sql  # (segment_id, ids, count)
    min_counts: list[int]


def count_every_pair(seats: Sql, items: Sql, entry: Pass) -> Sql:
    return render("apriori/pair_counts", seats=seats)


@dataclass(frozen=True)
class Search:
    """One level-wise search of a job's baskets."""

    job: Job
    basket_items: Sql
    item_counts: Sql
    log: Log
    pair_counter: PairCounter = count_every_pair
    watch: Callable[[Outlook], None] = lambda outlook: None  # may end the search by raising
    rise: thresholds.Rise | None = None  # how the thresholds go up as itemsets are found
    limited: bool = True  # by --max-itemsets
    wanted: Sql | None = None  # look only for these sets, which include their own subsets

    def quietly(self, **changes: object) -> "Search":
        """A side search, which is neither watched nor limited, and leaves no passes."""
        plain = {"pair_counter": count_every_pair, "watch": lambda outlook: None, "rise": None, "limited": False}
        return replace(self, log=Log(self.log.listener), **plain | changes)  # type: ignore[arg-type]

    def run(self, min_counts: list[int]) -> Result:
        return _Climb(self, min_counts).run()


class _Climb:
    """The state of a search as it goes up the levels."""

    def __init__(self, search: Search, min_counts: list[int]) -> None:
        self.search, self.min_counts = search, min_counts
        self.db, self.settings = search.job.db, search.job.settings
        self.targeted = bool(self.settings.target) and not search.wanted
        self.found = 0

    def table(self, stem: str, template: str, **values: object) -> Sql:
        min_count = thresholds.in_sql(self.min_counts)
        return self.db.scratch(stem, render(f"apriori/{template}", min_count=min_count, **values))

    def run(self) -> Result:
        self.first_level()
        if self.settings.largest > 1:
            level = self.pair_level()
            for k in range(3, self.settings.largest + 1):
                if not (outlook := self.look_ahead(level, k)).joined:
                    break
                level = self.next_level(level, k, outlook.joined)
        return Result(thresholds.applied(self.itemsets, self.min_counts), self.min_counts)

    def first_level(self) -> None:
        vocabulary = self.search.job.baskets.vocabulary
        with self.search.log.step("level 1", 1) as entry:
            self.items = self.table(
                "level_1",
                "items",
                item_counts=self.search.item_counts,
                dictionary=vocabulary.dictionary,
                targeted=self.targeted,
                wanted=self.search.wanted,
            )
            self.itemsets = self.table("itemsets", "collect", k=1, level=self.items, items=self.items)
            entry.candidates = entry.counters = vocabulary.ids - 1
            entry.pruned, entry.frequent = 0, self.db.count(self.items)
            self.settle(self.db.count(self.itemsets), None)

    def pair_level(self) -> Sql:
        with self.search.log.step("level 2", 2) as entry:
            self.seats = self.table("seats", "seats", basket_items=self.search.basket_items, items=self.items)
            entry.candidates = self.db.value(render("apriori/possible_pairs", items=self.items))
            entry.pruned = 0
            counters = self.db.scratch("pair_counts", self.search.pair_counter(self.seats, self.items, entry))
            level = self.table("level_2", "pairs", pair_counts=counters, items=self.items)
            entry.counters = self.db.count(counters)
            entry.frequent = self.collect(level, 2)
        return level

    def look_ahead(self, level: Sql, k: int) -> Outlook:
        families = self.db.rows(render("apriori/outlook", level=level, min_count=thresholds.in_sql(self.min_counts)))
        room = min(self.settings.largest - k + 2, 64)
        sure = sum(n * math.comb(safe, extra) for _, safe, n in families for extra in range(2, min(safe, room) + 1))
        joined = sum(n * math.comb(members, 2) for members, _, n in families)
        if k == 3:
            self.seats_each = self.db.value(Sql(f"SELECT coalesce(avg(left_count), 0) FROM {level}"))
        outlook = Outlook(self.found + sure, joined, int(self.seats_each) // 64 + 1)
        self.check(self.found if self.settings.by_default else outlook.itemsets)
        self.search.watch(outlook._replace(itemsets=self.found) if self.search.rise else outlook)
        return outlook

    def next_level(self, level: Sql, k: int, joined: int) -> Sql:
        width = 1 if self.seats_each < 200 else 4 if self.seats_each < 2000 else 16
        with self.search.log.step(f"level {k}", k) as entry:
            # Under a target, the subset without the first item holds no target, and so was never counted.
            checked = range(2 if self.targeted else 1, k - 1)
            candidates = self.table(f"candidates_{k}", "candidates", k=k, level=level, checked=checked)
            shared = {"level": level, "candidates": candidates, "width": width}
            if k == 3:
                self.words = self.table("words_2", "pair_words", seats=self.seats, **shared)
            else:
                self.words = self.table(f"words_{k - 1}", "words", words=self.words, **shared)
            level = self.table(f"level_{k}", "count", words=self.words, **shared)
            entry.counters = self.db.count(candidates)
            entry.candidates, entry.pruned = joined, joined - entry.counters
            entry.frequent = self.collect(level, k)
        return level

    def collect(self, level: Sql, k: int) -> int:
        """Add a level to the itemsets found, and return its size."""
        values = {"k": k, "level": level, "items": self.items}
        if self.search.wanted:
            self.db.run(render("apriori/keep_wanted", wanted=self.search.wanted, **values))
        added = self.db.run(Sql(f"INSERT INTO {self.itemsets}\n{render('apriori/collect', **values)}"))
        return added - self.settle(added, level)

    def settle(self, added: int, level: Sql | None) -> int:
        """Raise the thresholds, if the search is to. Returns how many sets of the level that cost."""
        rise, dropped = self.search.rise, 0
        self.found += added
        if rise and self.found >= rise.k:
            self.min_counts = rise.raised(self.db, self.itemsets, self.min_counts)
            below = f"WHERE count < {thresholds.in_sql(self.min_counts)}"
            self.found -= self.db.run(Sql(f"DELETE FROM {self.itemsets} {below}"))
            dropped = self.db.run(Sql(f"DELETE FROM {level} {below}")) if level else 0
        self.check(self.found)
        return dropped

    def check(self, itemsets: int) -> None:
        if itemsets > self.settings.max_itemsets and self.search.limited:
            raise Runaway
