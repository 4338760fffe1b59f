"""The options of a mining run, checked once, with thresholds as exact fractions."""

import difflib
import math
import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any

from toolkit.errors import UsageError, listing

ALGORITHMS = ("auto", "apriori", "pcy", "pairs", "fpgrowth", "sample", "son", "toivonen")
KEEPS = ("all", "closed", "maximal")
DEFAULT_TOP = 1000
_MOST_WITH_TIES = 3 * DEFAULT_TOP
NO_LIMIT = 2**31 - 1

_APPLIES_TO = {
    "buckets": ("pcy",),
    "chunks": ("son",),
    "sample_fraction": ("sample", "toivonen"),
    "seed": ("sample", "toivonen", "son"),
    "no_verify": ("sample",),
    "show_sql": ("auto", "apriori", "pcy"),
    "spark": ("auto", "son"),
}
_RANGES = {
    "min_count": (1, 2**62),
    "top": (1, 10**11),
    "max_consequent": (1, NO_LIMIT),
    "max_size": (1, NO_LIMIT),
    "buckets": (1, 2**30),
    "chunks": (1, 100_000),
    "seed": (0, 2**63 - 1),
    "threads": (1, 1024),
    "max_itemsets": (1, 10**11),
}
_NUMBER = r"(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[+-]?\d{1,2})?"


@dataclass(frozen=True)
class Settings:
    """Each field is the `mine` flag of that name. `parse` makes one from what a user gave."""

    query: str | None = None
    tid: tuple[str, ...] = ("tid",)
    item: str = "item"
    where: str | None = None
    min_support: Fraction | None = None
    min_count: int | None = None
    top: int | None = None
    min_confidence: Fraction = Fraction(1, 10)
    max_consequent: int | None = None
    max_size: int | None = None
    keep: str = "all"
    target: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    by: str | None = None
    algorithm: str = "auto"
    buckets: int | None = None
    chunks: int | None = None
    sample_fraction: Fraction | None = None
    seed: int | None = None
    no_verify: bool = False
    spark: str | None = None
    threads: int | None = None
    memory_limit: int | None = None  # bytes
    max_itemsets: int = 10_000_000
    schema: str = "mined"
    show_sql: bool = False
    by_default: bool = field(default=False, metadata={"option": False})  # no threshold was given

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> "Settings":
        known = [one.name for one in fields(cls) if one.metadata.get("option", True)]
        for option in options.keys() - known:
            nearest = difflib.get_close_matches(option, known, n=3) or known
            raise UsageError(f"There is no option {option!r}. Did you mean: {listing(nearest)}?")
        given = {option: _parsed(option, value) for option, value in options.items() if value is not None}
        given = {option: value for option, value in given.items() if value is not False and value != ()}
        _check_together(given)
        if not given.keys() & {"min_support", "min_count", "top"}:
            given |= {"top": DEFAULT_TOP, "by_default": True}
        if given.get("algorithm") == "pairs":
            given.setdefault("max_size", 2)
        return cls(**given)

    def min_counts(self, baskets: Iterable[int]) -> list[int]:
        """The count threshold of segments of these sizes. With `top`, the floor from which it will rise."""
        if self.min_support is None:
            return [self.min_count or 2 for _ in baskets]
        return [max(1, _count_for(self.min_support, size)) for size in baskets]

    @property
    def most_with_ties(self) -> int | None:
        """With no threshold given, ties that would make more itemsets than this are left out."""
        return _MOST_WITH_TIES if self.by_default else None

    @property
    def condenses(self) -> bool:
        """Whether --keep can be mined directly. Under a size limit every set of the largest size is closed."""
        return self.keep != "all" and not self.max_size

    @property
    def largest(self) -> int:
        return self.max_size or NO_LIMIT


def _count_for(support: Fraction, baskets: int) -> int:
    """The lowest count that meets a support, or whose own support is shown as that very figure."""
    count = math.ceil(support * baskets)
    shown_alike = count > 1 and Fraction(repr((count - 1) / baskets)) == support
    return count - 1 if shown_alike else count


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _parsed(option: str, value: Any) -> Any:
    if option in _RANGES:
        return whole_number(option, value, *_RANGES[option])
    if option in ("min_support", "min_confidence", "sample_fraction"):
        return share(option, value, zero=option == "min_confidence")
    if option in ("tid", "target", "exclude"):
        return texts(value)
    if option == "memory_limit":
        return size_in_bytes(value)
    if option in ("algorithm", "keep"):
        return choice(option, value, ALGORITHMS if option == "algorithm" else KEEPS)
    if option in ("no_verify", "show_sql"):
        return bool(value)
    if not isinstance(value, str) or not value.strip():
        raise UsageError(f"{flag(option)} must be text that is not empty, not {value!r}.")
    return value


def _check_together(given: Mapping[str, Any]) -> None:
    if len(thresholds := [option for option in ("min_support", "min_count", "top") if option in given]) > 1:
        raise UsageError(f"Give one threshold, not {' and '.join(map(flag, thresholds))}.")
    algorithm = given.get("algorithm", "auto")
    if "spark" in given and algorithm not in _APPLIES_TO["spark"]:
        raise UsageError(f"--algorithm {algorithm} does not apply to Spark, which runs son. Drop it.")
    for option, algorithms in _APPLIES_TO.items():
        if option in given and algorithm not in algorithms and not ("spark" in given and "son" in algorithms):
            raise UsageError(
                f"{flag(option)} does not apply to {algorithm}. Drop it, or use --algorithm {'|'.join(algorithms)}."
            )
    if algorithm == "pairs" and given.get("max_size", 2) > 2:
        raise UsageError("--algorithm pairs stops at two items. Drop --max-size, or use another algorithm.")
    if "no_verify" in given and given.get("keep", "all") != "all":
        raise UsageError(f"--keep {given['keep']} needs true counts. Drop --no-verify.")
    if both := sorted(set(given.get("target", ())) & set(given.get("exclude", ()))):
        raise UsageError(f"{both[0]!r} is given to both --target and --exclude. Drop one of them.")


def choice(option: str, value: object, choices: Iterable[str]) -> str:
    if value not in (choices := tuple(choices)):
        raise UsageError(f"{flag(option)} must be one of {listing(choices)}, not {value!r}.")
    return str(value)


def whole_number(option: str, value: Any, lowest: int, highest: int = 2**62) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not lowest <= int(value) <= highest:
        bounds = (
            f"from {lowest} to {highest:,}" if highest < NO_LIMIT or _above(value, highest) else f"of {lowest} or more"
        )
        hint = " For a share of the baskets, use --min-support." if option == "min_count" else ""
        raise UsageError(f"{flag(option)} must be a whole number {bounds}, not {value!r}.{hint}")
    return int(value)


def _above(value: Any, highest: int) -> bool:
    return isinstance(value, int) and value > highest


def texts(value: Any) -> tuple[str, ...]:
    """One value or several, as text."""
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return tuple(dict.fromkeys(map(as_text, value if several else [value])))


def as_text(value: object) -> str:
    """A Python value as people write it: true for True, and 7 for 7.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def share(option: str, value: object, zero: bool = False) -> Fraction:
    """`0.01`, `1%` or `1/6`, exactly. A float, or its text, stands for the simple fraction that rounds to it."""
    exact = None
    if match := re.fullmatch(rf"\s*({_NUMBER})\s*(?:(%)|/\s*({_NUMBER}))?\s*", str(value), re.I | re.A):
        divisor = 100 if match[2] else Fraction(match[3] or 1)
        exact = Fraction(match[1]) / divisor if divisor else None
    if exact is None or not (0 < exact <= 1 or (zero and exact == 0)):
        hint = " For a number of baskets, use --min-count." if option == "min_support" else ""
        raise UsageError(
            f"{flag(option)} must be {'from 0 to' if zero else 'above 0 and at most'} 1, "
            f"such as 0.05, 5% or 1/20, not {value!r}.{hint}"
        )
    if Fraction(repr(float(simple := exact.limit_denominator(10**7)))) == exact:
        return simple
    if option == "min_confidence" and exact.denominator > 10**18:
        raise UsageError(f"{flag(option)} has too many digits. Give at most 18 decimals.")
    return exact


def size_in_bytes(value: object) -> int:
    match = re.fullmatch(rf"\s*({_NUMBER})\s*(?:([kmgt])(i?))?b?\s*", str(value).lower(), re.A)
    size = 0
    if match:
        size = int(Fraction(match[1]) * (1024 if match[3] else 1000) ** " kmgt".index(match[2] or " "))
    if not 10**8 <= size <= 10**18:
        raise UsageError(f"--memory-limit must be a size of 100MB or more, such as 4GB, not {value!r}.")
    return size
