"""Shares the memory that a run may use between DuckDB and our own arrays."""

from typing import NamedTuple

import duckdb

from toolkit.common.options import size_in_bytes

BYTES_PER_LINE = 32  # at the peak: the baskets, the FP-tree, its links and its hash table
BYTES_PER_ITEMSET = 100
_INTERPRETER = 250_000_000  # Python with DuckDB, Arrow and Numba loaded
_FITS_ANYWHERE = 2_000_000  # lines


class Budget(NamedTuple):
    """Bytes for each. By default, memory is no concern."""

    duckdb: int | None = None
    arrays: int = 2**62

    @classmethod
    def within(cls, limit: int) -> "Budget":
        for_duckdb = max(limit * 35 // 100, 80_000_000)
        return cls(for_duckdb, max(limit - for_duckdb - _INTERPRETER, 30_000_000))

    @property
    def setting(self) -> str | None:
        """DuckDB's memory_limit, if it must be changed."""
        return f"{self.duckdb}B" if self.duckdb else None

    @property
    def itemsets(self) -> int:
        return self.arrays // BYTES_PER_ITEMSET

    def chunks(self, lines: int) -> int:
        """Into how many parts the lines must be cut. Tree nodes are numbered in 31 bits."""
        return max(-(-lines * BYTES_PER_LINE // self.arrays), lines // 2**30 + 1)


def budget(limit: int | None, lines: int) -> Budget:
    """The budget under the user's limit; else that of what is free, unless the lines fit in it anyway."""
    if limit:
        return Budget.within(limit)
    if lines < _FITS_ANYWHERE:
        return Budget()
    free = free_memory()
    return Budget() if lines * BYTES_PER_LINE < 0.8 * free and lines < 2**30 else Budget.within(free)


def free_memory() -> int:
    """What the machine has free, or what is left of a container's allowance if that is less."""
    import psutil

    with duckdb.connect() as fresh:  # DuckDB's default is 80% of the memory, and it knows of containers
        [(default,)] = fresh.execute("SELECT current_setting('memory_limit')").fetchall()
    allowance = size_in_bytes(default) * 5 // 4
    return min(psutil.virtual_memory().available, allowance - psutil.Process().memory_info().rss)
