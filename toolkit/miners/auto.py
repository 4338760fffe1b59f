"""Chooses a miner: SQL while that costs less than loading the kernels, and SON when memory is short.

It goes by estimates alone, so that a busy machine makes the same choice as an idle one.
"""

from typing import NamedTuple

from toolkit.miners.in_sql.levelwise import Forecast

# Seconds on two cores. Only their ratios matter.
_LOAD_KERNELS = 0.22
_COMPILE_KERNELS = 2.5  # about half of what it takes, since every later job gains from it
_PER_LINE, _PER_PAIR, _PER_ITEMSET, _PER_CANDIDATE, _PER_WORD = 1.5e-7, 6e-8, 2e-6, 1e-7, 8e-9


class Workload(NamedTuple):
    lines: int
    pairs: int = 0  # the times that two items meet in a basket
    fits_memory: bool = True
    show_sql: bool = False


class Choice(NamedTuple):
    algorithm: str
    reason: str | None = None


KERNELS = Choice("fpgrowth", "a job big enough to repay loading the compiled kernel")
SQL = Choice("apriori", "a small job, which SQL finishes before the kernel would load")


def start_up_seconds(loaded: bool, compiled: bool, spent_in_sql: float) -> float | None:
    """What the kernels would still cost this process; None if nothing. Many small jobs are worth it too."""
    return None if loaded else (_LOAD_KERNELS if compiled else _COMPILE_KERNELS) - spent_in_sql


def choose(work: Workload, start_up: float | None) -> Choice:
    """The miner to start with.

    >>> [choose(Workload(lines), start_up=0.35).algorithm for lines in (40_000, 40_000_000)]
    ['apriori', 'fpgrowth']
    """
    if work.show_sql:
        return Choice("apriori", "--show-sql needs an algorithm that runs in SQL")
    if not work.fits_memory:
        return Choice("son", "the baskets do not fit in memory")
    if start_up is None:
        return Choice("fpgrowth", "the compiled kernel is already loaded")
    return SQL if _first_levels(work) <= start_up else KERNELS


def stays_in_sql(work: Workload, forecasts: list[Forecast], start_up: float) -> bool:
    """Whether the level that the last forecast describes is still worth running in SQL. A few dense rows may not be."""
    seconds = _first_levels(work)
    for forecast in forecasts:  # what is done already counts for less
        seconds = seconds / 2 + forecast.joined * (_PER_CANDIDATE + forecast.words * _PER_WORD)
    return seconds + forecasts[-1].itemsets * _PER_ITEMSET <= start_up


def would_gain_from_kernels(work: Workload, forecasts: list[Forecast]) -> bool:
    """Whether a job that ran in SQL would have left it, had the kernels been compiled."""
    levels = range(1, len(forecasts) + 1)
    stays = (stays_in_sql(work, forecasts[:level], _LOAD_KERNELS) for level in levels)
    return choose(work, _LOAD_KERNELS) != SQL or not all(stays)


def _first_levels(work: Workload) -> float:
    return work.lines * _PER_LINE + work.pairs * _PER_PAIR
