"""Messages, tables and the progress line. Users' text reaches the terminal as text, never as control codes."""

import re
import shutil
import sys
import threading
import time
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from toolkit.common.errors import ToolkitWarning
from toolkit.common.progress import Listener, Progress

_CLEAR_LINE = "\r\x1b[K"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_USERS_COLUMNS = {"segment", "tid", "item", "partner"}  # never rounded


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda match: repr(match[0])[1:-1], text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def say(message: str = "") -> None:
    """A message for people, on stderr."""
    print(printable_lines(message), file=sys.stderr)


def show_notes() -> None:
    """From now on, say the library's warnings as notes. On a terminal they first clear the progress line."""
    usual = warnings.showwarning

    def show(message: Any, category: type[Warning], *place: Any, **more: Any) -> None:
        if category is ToolkitWarning:
            sys.stderr.write(_CLEAR_LINE if sys.stderr.isatty() else "")
            say(f"Note: {message.with_flags}")
        else:
            usual(message, category, *place, **more)

    warnings.showwarning = show
    warnings.simplefilter("always", ToolkitWarning)


def table(header: Sequence[str], rows: Sequence[Sequence[object]], indent: str = "") -> str:
    """Aligned columns, numbers to the right."""
    cells = [[printable(column) for column in header], *(list(map(_cell, header, row)) for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [any(type(row[at]) in (int, float) for row in rows) for at in range(len(header))]

    def aligned(cell: str, width: int, right: bool) -> str:
        padding = " " * (width - _width(cell))
        return padding + cell if right else cell + padding

    return "\n".join(indent + "  ".join(map(aligned, row, widths, numeric)).rstrip() for row in cells)


def _cell(column: str, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool) and column not in _USERS_COLUMNS:
        return "yes" if value else "no"
    if isinstance(value, float) and column not in _USERS_COLUMNS:
        return f"{value:.0f}" if abs(value) >= 1000 or not value else f"{value:#.3g}".rstrip(".")
    return printable(str(value))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)


@contextmanager
def progress_line(quiet: bool = False) -> Iterator[Listener | None]:
    """Show the current step on a terminal, once the work has taken long enough to wonder about."""
    if quiet or not sys.stderr.isatty():
        yield None
        return
    latest, done, began = [Progress("Starting")], threading.Event(), time.monotonic()

    def draw() -> None:
        done.wait(0.4)
        while not done.wait(0.1):
            step, share = latest[0]
            line = f"{time.monotonic() - began:5.1f}s  {step}" + ("" if share is None else f"  {share:.0%}")
            sys.stderr.write(_CLEAR_LINE + printable(line)[: shutil.get_terminal_size().columns - 1])
            sys.stderr.flush()

    drawing = threading.Thread(target=draw, daemon=True)
    drawing.start()
    try:
        yield lambda progress: latest.__setitem__(0, progress)
    finally:
        done.set()
        drawing.join()
        sys.stderr.write(_CLEAR_LINE)
