"""Mines so that the statements also suit later data, for --show-sql: SQL works out what Python otherwise would."""

import json
from collections.abc import Callable
from fractions import Fraction

from toolkit.baskets import fingerprint
from toolkit.baskets.encode import Lines
from toolkit.baskets.source import Source
from toolkit.common.progress import Log
from toolkit.db.database import Database, column_of
from toolkit.db.quoting import Sql, commas, literal, nested
from toolkit.db.templates import render
from toolkit.miners.contract import Itemsets, Limits
from toolkit.miners.in_sql.baskets import SqlBaskets
from toolkit.miners.in_sql.levelwise import BIT_LENGTHS, Forecast, LevelwiseSearch, PairCounter, count_every_pair
from toolkit.miners.settings import MOST_WITH_TIES, Settings

_SPARE_LEVELS = 3  # beyond those that today's data needs
_ROW_COUNTS = ("source_rows", "null_tids", "null_items")


class ScriptBaskets(SqlBaskets):
    def __init__(
        self, db: Database, lines: Lines, log: Log, watch: Callable[[Forecast], None], settings: Settings
    ) -> None:
        super().__init__(db, lines, log, watch)
        self.settings, self.levels = settings, 0
        self.row_counts = db.scratch("row_counts", lines.counted_by)
        self.fail_if("no baskets", self.row_counts, "The source has no baskets. Check the feed.")
        if settings.target:
            self.fail_if("no target", self.vocabulary.dictionary, "No basket holds a target.")
        support = settings.min_support
        is_shown = support and Fraction(repr(float(support))) == support
        values = {
            "support": support and support.limit_denominator(10**18),
            "shown": literal(float(support) if support and is_shown else None),
            "count": settings.min_counts([0])[0],
            "numbers": lines.numbers,
        }
        self.thresholds = db.scratch("thresholds", self._query("thresholds", **values))
        self.read_thresholds()

    def _query(self, template: str, **values: object) -> Sql:
        return render(f"miners/script/{template}", segmented=bool(self.vocabulary.segments), **values)

    def fail_if(self, fault: str, table: Sql, message: str) -> None:
        self.db.guard(self._query("faults", fault=fault, table=table, most=self.settings.max_itemsets), message)

    def read_thresholds(self) -> None:
        self._variable = self.db.figure("min_count", self._query("min_count", thresholds=self.thresholds))

    def threshold(self, min_counts: list[int]) -> Sql:
        return Sql(f"{self._variable}[segment_id + 1]") if self.vocabulary.segments else self._variable

    def lowest_threshold(self, min_counts: list[int]) -> Sql:
        return Sql(f"list_min({self._variable})") if self.vocabulary.segments else self._variable

    def search(self, limits: Limits, log: Log, count_pairs: PairCounter = count_every_pair) -> Itemsets:
        return _ScriptSearch(self, limits, log, count_pairs).run()

    def recomputed(self, source: Source, itemsets: Sql) -> dict[str, Sql]:
        """The SQL of the stored figures, the passes and the sample."""
        values = {column: nested(column_of(self.row_counts, Sql(column))) for column in _ROW_COUNTS}
        for column in ("baskets", "min_count", "above_ties"):
            values[column] = nested(column_of(self.thresholds, Sql(f"list({column} ORDER BY segment_id ASC)")))
        if query := fingerprint.query(self.db, source.table):
            values["source_fingerprint"] = nested(query)
        return values | {
            "joins": _joins(source),
            "started_at": Sql("make_timestamp(epoch_us(now()))"),
            "seconds": self._query("seconds"),
            "passes": self._query("passes", itemsets=itemsets),
            "sample": source.sample(values["source_rows"]),
        }


def _joins(source: Source) -> Sql:
    """The joins as JSON, with the rows that each leaves unmatched."""
    entries = [
        Sql(f"{literal(json.dumps(join._replace(unmatched=0)._asdict())[:-2])} || {nested(query)} || '}}'")
        for join, query in zip(source.joins, source.unmatched, strict=True)
    ]
    return Sql(f"'[' || concat_ws(', ', {commas(entries)}) || ']'") if entries else literal("[]")


class _ScriptSearch(LevelwiseSearch):
    """Has a fixed number of levels, and fails if they are too few. For --top its thresholds rise after each."""

    baskets: ScriptBaskets

    def run(self) -> Itemsets:
        self.item_level()
        level, k, spare = self.pair_level() if self.limits.max_size > 1 else None, 2, _SPARE_LEVELS
        self.bit_lengths = BIT_LENGTHS
        while level and k < self.limits.max_size and spare:
            k += 1
            if (forecast := self.forecast(level, k)).joined:
                self.check(forecast._replace(itemsets=self.found) if self.baskets.settings.top else forecast)
            else:
                self.log, spare = Log(), spare - 1
            level = self.next_level(level, k, forecast.joined)
        if level and k < self.limits.max_size:
            message = f"The data needs more than this script's {k} levels. Write it again with toolkit mine --show-sql."
            self.baskets.fail_if("more levels", level, message)
        self.baskets.levels = k
        return Itemsets(self.itemsets, self.found)

    def threshold(self) -> Sql:
        return self.baskets.threshold(self.limits.min_counts)

    def collect(self, level: Sql, k: int) -> int:
        added, baskets = super().collect(level, k), self.baskets
        if top := baskets.settings.top:
            values = {"thresholds": baskets.thresholds, "top": top, "most": baskets.settings.bare and MOST_WITH_TIES}
            self.db.run(render("miners/script/raise_thresholds", itemsets=self.itemsets, **values))
            baskets.read_thresholds()
            self.found -= self.db.run(self.query("drop_rare", sets=self.itemsets))
            self.db.run(self.query("drop_rare", sets=level))
        baskets.fail_if("too many", self.itemsets, f"There are over {baskets.settings.max_itemsets:,} itemsets.")
        return added
