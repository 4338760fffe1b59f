"""What a long piece of work tells its caller while it runs, and the passes that it leaves on record."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple


class Progress(NamedTuple):
    """The step that is under way and, where it is known, the share of it that is done."""

    step: str
    share: float | None = None


Listener = Callable[[Progress], None]


@dataclass
class Pass:
    """One row of the `passes` view."""

    step: str
    size: int | None = None
    candidates: int | None = None
    pruned: int | None = None
    frequent: int | None = None
    seconds: float = 0.0
    counters: int | None = None
    bytes: int | None = None
    detail: str | None = None


class Log:
    """The passes so far. Each is announced to the listener as it starts."""

    def __init__(self, listener: Listener | None = None) -> None:
        self.listener = listener
        self.passes: list[Pass] = []
        self._current = ""

    @contextmanager
    def step(self, name: str, size: int | None = None) -> Iterator[Pass]:
        """Time a pass, and record it if it ends."""
        self.announce(name)
        entry, began = Pass(name, size), time.perf_counter()
        yield entry
        entry.seconds = time.perf_counter() - began
        self.passes.append(entry)

    def announce(self, name: str, share: float | None = None) -> None:
        self._current = name
        if self.listener:
            self.listener(Progress(name, share))

    def advance(self, share: float) -> None:
        self.announce(self._current, share)
