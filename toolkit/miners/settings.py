"""The options of a mining run, checked once, with thresholds as exact fractions."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, get_args

from toolkit.baskets.source import SourceOptions
from toolkit.common.errors import UsageError
from toolkit.common.options import NO_LIMIT, choice, flag, share, size_in_bytes, texts, whole_number
from toolkit.miners.registry import ALGORITHMS, MINERS

Keep = Literal["all", "closed", "maximal"]
DEFAULT_TOP, DEFAULT_PARTNERS = 1000, 20
MOST_WITH_TIES = 3 * DEFAULT_TOP  # in a bare run, ties that would make more itemsets are left out

_RANGES = {
    "min_count": (1, 2**62),
    "top": (1, 10**11),
    "max_consequent": (1, NO_LIMIT),
    "max_size": (1, NO_LIMIT),
    "partners": (0, 10_000),
    "buckets": (1, 2**30),
    "chunks": (1, 100_000),
    "seed": (0, 2**63 - 1),
    "threads": (1, 1024),
    "max_itemsets": (1, 10**11),
}


@dataclass(frozen=True)
class Settings(SourceOptions):
    """Each field but the last is the `mine` flag of that name. `parse` makes one from what a user gave."""

    min_support: Fraction | None = None
    min_count: int | None = None
    top: int | None = None
    min_confidence: Fraction = Fraction(1, 10)
    max_consequent: int | None = None
    max_size: int | None = None
    keep: str = "all"
    target: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    partners: int = 0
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
    bare: bool = False  # no threshold was given

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> "Settings":
        given = {option: _parsed(option, value) for option, value in options.items() if value is not None}
        given = {option: value for option, value in given.items() if value is not False and value != ()}
        _check_together(given)
        if not given.keys() & {"min_support", "min_count", "top"}:
            given |= {"top": DEFAULT_TOP, "bare": True}
            given.setdefault("partners", 0 if "spark" in given else DEFAULT_PARTNERS)
        if given.get("algorithm") == "pairs":
            given.setdefault("max_size", 2)
        if given.get("algorithm") == "sample" and given.get("keep", "all") != "all":
            given["algorithm"] = "toivonen"  # a set would pass for closed if the sample missed its superset
        return cls(**given)

    def min_counts(self, baskets: Iterable[int]) -> list[int]:
        """The count threshold of segments of these sizes. With `top`, the floor from which it will rise."""
        if self.min_support is None:
            return [self.min_count or 2 for _ in baskets]
        return [max(1, _count_for(self.min_support, size)) for size in baskets]


def _count_for(support: Fraction, baskets: int) -> int:
    """The lowest count that meets a support, or whose own support is shown as that very figure."""
    count = math.ceil(support * baskets)
    shown_alike = count > 1 and Fraction(repr((count - 1) / baskets)) == support
    return count - 1 if shown_alike else count


def _parsed(option: str, value: Any) -> Any:
    if option in _RANGES:
        return whole_number(option, value, *_RANGES[option])
    if option in ("min_support", "min_confidence", "sample_fraction"):
        return share(option, value, zero=option == "min_confidence")
    if option in ("tid", "target", "exclude"):
        return texts(value)
    if option in ("join", "on"):
        given = tuple(value) if isinstance(value, list | tuple) else (value,)
        if not all(isinstance(one, str | os.PathLike) for one in given):
            raise UsageError(f"{flag(option)} takes names. To join a data frame, register it on the connection.")
        return tuple(map(str, given))
    if option == "memory_limit":
        return size_in_bytes(value)
    if option in ("algorithm", "keep"):
        return choice(option, value, ALGORITHMS if option == "algorithm" else get_args(Keep))
    if option in ("no_verify", "show_sql"):
        return bool(value)
    if not isinstance(value, str) or not value.strip():
        raise UsageError(f"{flag(option)} must be text that is not empty, not {value!r}.")
    return value


def _check_together(given: Mapping[str, Any]) -> None:
    if len(thresholds := [option for option in ("min_support", "min_count", "top") if option in given]) > 1:
        raise UsageError(f"Give one threshold, not {' and '.join(map(flag, thresholds))}.")
    algorithm = given.get("algorithm", "auto")
    if "spark" in given and algorithm not in ("auto", "son"):
        raise UsageError(f"--algorithm {algorithm} does not apply to Spark, which runs son. Drop it.")
    for option in given:
        takers = [name for name, miner in MINERS.items() if option in miner.options]
        if option == "show_sql":
            takers = ["auto", *(name for name, miner in MINERS.items() if miner.baskets == "sql")]
        if takers and algorithm not in takers and not ("spark" in given and "son" in takers):
            raise UsageError(
                f"{flag(option)} does not apply to {algorithm}. Drop it, or use --algorithm {'|'.join(takers)}."
            )
    if algorithm == "pairs" and given.get("max_size", 2) > 2:
        raise UsageError("--algorithm pairs stops at two items. Drop --max-size, or use another algorithm.")
    if "no_verify" in given and given.get("keep", "all") != "all":
        raise UsageError(f"--keep {given['keep']} needs true counts. Drop --no-verify.")
    if "no_verify" in given and "customer" in given:
        raise UsageError("--customer needs true counts. Drop --no-verify.")
    if both := sorted(set(given.get("target", ())) & set(given.get("exclude", ()))):
        raise UsageError(f"{both[0]!r} is given to both --target and --exclude. Drop one of them.")
