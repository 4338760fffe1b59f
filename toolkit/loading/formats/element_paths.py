"""Element paths, such as `Award/Investigator/Email` and `order/@id`, and the baskets that they pick out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from toolkit.common.errors import UsageError
from toolkit.loading.attempt import LONGEST_ROW, Record

_STEP = r"(?:[^\W\d][\w.-]*:)?[^\W\d][\w.-]*"
_PATH = re.compile(rf"(\.?//|\./|/)?((?:{_STEP}/)*@?{_STEP})")
_DEEPEST = 200
_MOST_SEEN = 200


class ElementPath(NamedTuple):
    """Steps that match the end of an element's full path, or all of it if `anchored`."""

    steps: list[str]
    anchored: bool

    @classmethod
    def parse(cls, text: str, option: str) -> "ElementPath":
        if not (match := _PATH.fullmatch(text.strip())):
            raise UsageError(f"{option} must be an element path such as Order/Line/Sku or Order/@id, not {text!r}.")
        return cls([_local(step).casefold() for step in match[2].split("/")], match[1] == "/")

    def matches(self, trail: list[str]) -> bool:
        return (trail if self.anchored else trail[-len(self.steps) :]) == self.steps


def _local(name: str) -> str:
    """A name without its namespace prefix."""
    return "@" * name.startswith("@") + name.removeprefix("@").rpartition(":")[2]


@dataclass(slots=True)
class _Element:
    """An open element, with what has been found inside it."""

    name: str
    text: list[str] | None = None  # collected only if a path matches
    length: int = 0
    has_children: bool = False
    keys: dict[int, str] = field(default_factory=dict)
    items: list[str] = field(default_factory=list)


class Collector:
    """Turns a parser's events into rows of the keys and one item. A fault in the document is a ValueError.

    A basket is the last element that all the paths share or, if they share none, the parent of the key.
    An attribute counts as a child of its element.
    """

    def __init__(self, keys: list[ElementPath], item: ElementPath | None) -> None:
        self.paths = [*keys, item] if item else []
        self.matched: set[int] = set()
        self.seen: dict[str, None] = {}  # the paths of the first values
        self.has_basket = False
        self._shared = 0
        for steps in zip(*(path.steps[:-1] for path in self.paths), strict=False):
            if len(set(steps)) > 1:
                break
            self._shared += 1
        self._last_steps = {path.steps[-1] for path in self.paths}
        self._open, self._rows = [_Element("")], list[list[str]]()
        self._trail: list[str] = []
        self._collecting: list[_Element] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._trail) >= _DEEPEST:
            raise ValueError(f"elements are nested over {_DEEPEST} deep")
        element = _Element(_local(name))
        self._open[-1].has_children |= not name.startswith("@")
        self._open.append(element)
        self._trail.append(element.name.casefold())
        if self._trail[-1] in self._last_steps and any(path.matches(self._trail) for path in self.paths):
            element.text = []
            self._collecting.append(element)
        for attribute, value in attributes.items():
            if attribute.partition(":")[0] != "xmlns":
                self.start("@" + attribute, {})
                if self._open[-1].text is not None:
                    self._open[-1].text.append(value)
                self.end(attribute)

    def text(self, text: str) -> None:
        for element in self._collecting:
            element.length += len(text)
            if element.length > LONGEST_ROW or element.text is None:
                raise ValueError(f"a value is past the limit of {LONGEST_ROW:,} characters")
            element.text.append(text)

    def end(self, name: str) -> None:
        element = self._open[-1]
        if not element.has_children and not self.has_basket and len(self.seen) < _MOST_SEEN:
            self.seen["/".join(each.name for each in self._open[1:])] = None
        if element.text is not None:
            self._found(element, self._collecting.pop().text or [])
        self._open.pop()
        self._trail.pop()
        if element.keys or not self._trail:
            keys = [element.keys.get(at, "") for at in range(len(self.paths) - 1)]
            self._rows += [[*keys, item] for item in element.items or [""] * bool(element.keys)]
            self.has_basket |= bool(element.keys and element.items)
        elif element.items:
            self._open[-1].items += element.items

    def _found(self, element: _Element, parts: list[str]) -> None:
        value = "".join(parts).strip()
        if element.has_children:  # the text of all that it holds, without the indentation
            value = " ".join(value.split())
        for at, path in enumerate(self.paths):
            if not path.matches(self._trail):
                continue
            self.matched.add(at)
            if at == len(self.paths) - 1:
                element.items += [value] * bool(value)
                continue
            basket = self._open[max(1, len(self._trail) - (len(path.steps) - self._shared if self._shared else 1))]
            if basket.keys.setdefault(at, value) != value:
                raise ValueError(f"one <{basket.name}> has two keys, but --tid must name one value for each basket")

    def take(self, line: int) -> Iterator[Record]:
        """The rows of the baskets that have closed since the last call."""
        rows, self._rows = self._rows, []
        return ((line, cells) for cells in rows)
