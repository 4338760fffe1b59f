"""Judges the possible readings of a file by its values, where the flags and the default names do not settle one.

A format gives a `FileSample`. Each module here proposes the readings of one shape that fit it, as flags. The load then
runs with those flags, so the same flags repeat it.
"""

from collections.abc import Callable
from dataclasses import replace

from toolkit.common.errors import ToolkitError, listing
from toolkit.loading.attempt import UnclearColumns
from toolkit.loading.guessing import basket_lists, marks, order_lines, row_shapes
from toolkit.loading.guessing.sample import FileSample, Guess
from toolkit.loading.request import Request

_MOST_ADVISED = 3


def guesses(request: Request, sample: FileSample) -> list[Guess]:
    """The readings that fit the sample and the user's flags, likeliest first."""
    in_columns = [*row_shapes.listed(request, sample), *marks.matrix(sample), *order_lines.readings(request, sample)]
    found = in_columns
    if not any(guess.is_clear for guess in in_columns):
        in_rows = basket_lists.readings(request, sample) or row_shapes.table(sample, rivalled=bool(in_columns))
        likely = [guess for guess in in_columns if not guess.is_far_fetched]
        found = [*likely, *in_rows, *(guess for guess in in_columns if guess.is_far_fetched)]
    allowed = [_with_flags_of(request, sample, guess) for guess in found if _is_allowed(request, guess)]
    return sorted(allowed, key=lambda guess: not guess.is_clear)


def choose(request: Request, sample: FileSample, unclear: UnclearColumns, check: Callable[[Request], None]) -> Guess:
    """The reading that clearly wins. Otherwise it raises, with commands that `check` has no error for."""
    named = {*request.tid, *filter(None, [request.item])}
    mistyped = any(sample.column(name) is None for name in named) and unclear.missing in named
    if mistyped:
        tid = tuple(name for name in request.tid if sample.column(name))
        request = replace(request, tid=tid, item=request.item if sample.column(request.item or "") else None)
    found = guesses(request, sample)
    if not mistyped and sum(guess.is_clear for guess in found) == 1:
        return found[0]
    advice, failures = [], []
    for guess in found[: 2 * _MOST_ADVISED]:
        try:
            check(replace(request, **guess.flags))
            advice.append(f"{request.command(**guess.flags)}\n    A basket: {{{listing(guess.basket, 6)[:200]}}}")
        except ToolkitError as failure:
            failures.append(failure)
    if failures and not advice and not mistyped:
        raise failures[0]
    problem = (
        unclear.with_flags if mistyped else f"It is not clear how {unclear.label} holds its baskets. {unclear.listed}"
    )
    if not advice:
        raise ToolkitError(f"{problem}\nName the --tid and --item columns, or the --layout.")
    raise ToolkitError(f"{problem}\nPerhaps: " + "\nOr: ".join(advice[:_MOST_ADVISED]))


def _is_allowed(request: Request, guess: Guess) -> bool:
    layout = guess.flags.get("layout", "lines")
    return request.layout in (None, layout) and (layout == "lines" or not (request.item or request.split))


def _with_flags_of(request: Request, sample: FileSample, guess: Guess) -> Guess:
    """What the user has said stands."""
    flags = ({} if guess.flags.get("layout") == "baskets" else sample.flags) | guess.flags
    keys = request.tid or (() if request.numbered else flags.get("tid", ()))
    unused = [name for name in (*flags.get("tid", ()), *flags.get("ignore", ())) if name not in keys]
    if flags.get("layout"):
        given = {column.name for name in keys if (column := sample.column(name))}
        flags["ignore"] = tuple(dict.fromkeys([*request.ignore, *(name for name in unused if name not in given)]))
    flags |= {"tid": keys, "numbered": not keys and (request.numbered or flags.get("numbered", False))}
    flags |= {
        option: value for option in ("split", "header", "separator") if (value := getattr(request, option)) is not None
    }
    return guess._replace(flags=flags)
