"""Mines on this machine: reads the source, chooses a miner, and gives it the baskets in the form that it takes."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Any

from toolkit.baskets import attributes, fingerprint
from toolkit.baskets.encode import Lines, encode
from toolkit.baskets.source import open_source
from toolkit.common.errors import Overflow, ToolkitError, TooManyItemsets
from toolkit.common.progress import Log
from toolkit.db.borrowed_settings import borrowed
from toolkit.db.database import Database
from toolkit.db.templates import render
from toolkit.kernels import cache, helper
from toolkit.miners import auto, customers, driver, memory
from toolkit.miners.contract import Baskets
from toolkit.miners.in_sql.baskets import SqlBaskets
from toolkit.miners.in_sql.levelwise import Forecast
from toolkit.miners.in_sql.script import ScriptBaskets
from toolkit.miners.registry import MINERS
from toolkit.miners.settings import Settings

_LONG_LEVEL = 4_000_000  # candidates

_seconds_in_sql = 0.0  # that `auto` has spent there in this process


class _SqlTooSlow(Exception):
    """Loading the kernels costs less than going on in SQL."""


@contextmanager
def mined(db: Database, data: Any, settings: Settings, log: Log) -> Iterator[driver.Run]:
    """The run, whose tables and memory limit hold until the block ends."""
    with log.step("read the source") as entry:
        source = open_source(db, data, settings)
        seeded = settings.algorithm in MINERS and "seed" in MINERS[settings.algorithm].options
        names = attributes.item_names(db, source, settings.attributes)
        lines = encode(db, source, settings.target, settings.exclude, ordered=seeded, names=names)
        values = attributes.item_values(db, source, lines.vocabulary, settings.value) if settings.value else None
        owners = customers.owners(db, source, lines, settings.customer) if settings.customer else None
        entry.detail = f"{lines.counts.rows:,} rows"
    partners = settings.partners * (customers.CANDIDATES if owners else 1)
    with LocalMiner(db, lines, replace(settings, partners=partners), log) as miner:
        findings, reason = miner.search()
        scripted = findings.baskets if isinstance(findings.baskets, ScriptBaskets) else None
        if owners:
            with log.step("count customers"):
                findings = customers.with_customers(
                    db, findings, lines, owners, settings, scripted.levels if scripted else 0
                )
        run = driver.Run(
            source.description, source.table, lines.counts, findings, reason, source.sample(lines.counts.rows)
        )
        query = fingerprint.query(db, source.table)
        yield run._replace(
            joins=source.joins,
            names=names,
            values=values,
            fingerprint=query and db.value(query),
            recomputed=scripted.recomputed(source, findings.itemsets.table) if scripted else None,
        )


def start_up_seconds() -> float | None:
    return auto.start_up_seconds(cache.is_loaded(), cache.is_compiled(), _seconds_in_sql)


class LocalMiner(ExitStack):
    """Encoded lines, with the memory that they may take. What it opens stays open until it is closed."""

    def __init__(self, db: Database, lines: Lines, settings: Settings, log: Log) -> None:
        super().__init__()
        self._db, self._lines, self._settings, self._log = db, lines, settings, log
        self._budget = memory.budget(settings.memory_limit, lines.counts.rows)
        self._work = auto.Workload(lines.counts.rows, 0, self._budget.chunks(lines.counts.rows) == 1, settings.show_sql)
        self._max_itemsets = min(settings.max_itemsets, self._budget.itemsets)
        self._forecasts: list[Forecast] = []
        self.enter_context(
            borrowed(db.connection, memory_limit=None if settings.memory_limit else self._budget.setting)
        )

    def search(self) -> tuple[driver.Findings, str | None]:
        """The findings, and why their miner was chosen."""
        global _seconds_in_sql
        choice = auto.Choice(self._settings.algorithm)
        if choice.algorithm == "auto":
            start_up = start_up_seconds()
            if auto.choose(self._work, start_up) == auto.SQL:  # so far by the lines alone
                pairs = self._db.value(render("miners/pair_work", lines=self._lines.table))
                self._work = self._work._replace(pairs=pairs * (3 if self._settings.partners else 1))
            choice = auto.choose(self._work, start_up)
        if choice == auto.SQL:
            began = time.perf_counter()
            # The kernels mine closed and maximal sets without listing the rest, and so may not overflow.
            with suppress(_SqlTooSlow, *[TooManyItemsets] * (self._settings.keep != "all")):
                findings = self._search("apriori", SqlBaskets(self._db, self._lines, self._log, self._weigh_level))
                _seconds_in_sql += time.perf_counter() - began
                if auto.would_gain_from_kernels(self._work, self._forecasts):
                    helper.compile_all()
                return findings, choice.reason
            choice = auto.KERNELS
        if choice.algorithm == "fpgrowth" and self._settings.keep == "all":
            helper.compile_search()
        return self._search(choice.algorithm, self._baskets(choice.algorithm)), choice.reason

    def counter(self, sets: int) -> Baskets:
        """The baskets in the form that counts so many sets soonest."""
        work = self._work._replace(pairs=sets * self._lines.span // 100)  # a set costs this much for each basket
        return self._baskets("apriori" if auto.choose(work, start_up_seconds()) == auto.SQL else "son")

    def _search(self, algorithm: str, baskets: Baskets) -> driver.Findings:
        limit = self._settings.max_itemsets if isinstance(baskets, SqlBaskets) else self._max_itemsets
        return driver.search(baskets, algorithm, self._settings, self._log, limit)

    def _baskets(self, algorithm: str) -> Baskets:
        form = MINERS[algorithm].baskets
        if form == "sql" and self._settings.show_sql:
            return ScriptBaskets(self._db, self._lines, self._log, self._refuse_long_level, self._settings)
        if form == "sql":
            return SqlBaskets(self._db, self._lines, self._log, self._refuse_long_level)
        from toolkit.miners.in_memory.local import MemoryBaskets
        from toolkit.miners.in_memory.on_disk import DiskBaskets

        if self._work.fits_memory:
            return MemoryBaskets(self._db, self._lines, self._settings, self._log, self._budget)
        if form == "whole":
            raise ToolkitError(
                f"{algorithm} needs about {self._work.lines * memory.BYTES_PER_LINE // 10**6:,} MB for these "
                "baskets, which is more than it may use. Use --algorithm auto or son, or allow more memory."
            )
        return self.enter_context(DiskBaskets(self._db, self._lines, self._settings, self._log, self._budget))

    def _weigh_level(self, forecast: Forecast) -> None:
        self._forecasts.append(forecast)
        if not auto.stays_in_sql(self._work, self._forecasts, start_up_seconds() or 0):
            raise _SqlTooSlow

    def _refuse_long_level(self, forecast: Forecast) -> None:
        """SQL would take minutes to pass the limit, so before its first long level the kernels count ahead."""
        is_long = forecast.itemsets + forecast.joined > _LONG_LEVEL
        if is_long and forecast.limits and self._work.fits_memory and not self._forecasts and not self._settings.bare:
            from toolkit.miners.in_memory.local import MemoryBaskets

            self._forecasts.append(forecast)
            baskets = MemoryBaskets(self._db, self._lines, self._settings, Log(), self._budget)
            try:
                baskets.tree(forecast.limits).search(baskets.item_limits(forecast.limits))
            except Overflow:
                fits = baskets.fitting_count(forecast.limits)
                raise driver.refusal(self._settings, forecast.limits.max_itemsets, fits) from None
