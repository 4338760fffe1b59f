"""The errors that the library raises. Each message names the cause and the fix."""

import warnings
from collections.abc import Iterable

from toolkit.common.credentials import masked
from toolkit.common.keywords import with_keywords


class _Message(Exception):
    """Its text names Python's keywords. The command line shows `with_flags` instead."""

    @property
    def with_flags(self) -> str:
        return self.args[0]

    def __str__(self) -> str:
        return with_keywords(self.with_flags)


class ToolkitError(_Message):
    """The work failed, and the database is as it was."""

    exit_code = 1

    def __init__(self, message: str) -> None:
        super().__init__(masked(message))  # DuckDB's messages quote the query


class UsageError(ToolkitError, ValueError):
    """An option has a bad value, or does not go with another."""

    exit_code = 2


class LockedError(ToolkitError):
    """Another process or connection is using the database."""

    exit_code = 75


class TooManyItemsets(ToolkitError):
    """The result would pass `max_itemsets`. At `min_count` it fits."""

    def __init__(self, message: str, min_count: int = 0) -> None:
        super().__init__(message)
        self.min_count = min_count


class Overflow(Exception):
    """A search found more than its limit, and stopped. The driver makes a `TooManyItemsets` of it."""

    def __init__(self, what: str = "itemsets") -> None:
        super().__init__(what)


class ToolkitWarning(_Message, UserWarning):
    """The work was done, but part of the input had no effect."""


def warn(message: str) -> None:
    warnings.warn(ToolkitWarning(message), stacklevel=2)


def listing(names: Iterable[object], most: int = 40) -> str:
    """Names for a message, cut short if there are very many."""
    shown = [str(name) for name in names]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more or "none"


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
