"""Checks the values that users give to options. A refusal names the flag."""

import numbers
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from toolkit.common.errors import UsageError, listing

NO_LIMIT = 2**31 - 1
_NUMBER = r"(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[+-]?\d{1,2})?"


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def choice(option: str, value: object, choices: Iterable[str]) -> str:
    if value not in (choices := tuple(choices)):
        raise UsageError(f"{flag(option)} must be one of {listing(choices)}, not {value!r}.")
    return str(value)


def whole_number(option: str, value: Any, lowest: int, highest: int = 2**62) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not lowest <= int(value) <= highest:
        too_high = isinstance(value, int) and value > highest
        bounds = f"from {lowest} to {highest:,}" if highest < NO_LIMIT or too_high else f"of {lowest} or more"
        hint = " For a share of the baskets, use --min-support." if option == "min_count" else ""
        raise UsageError(f"{flag(option)} must be a whole number {bounds}, not {value!r}.{hint}")
    return int(value)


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
