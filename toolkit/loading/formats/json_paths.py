"""Paths into nested JSON, such as `line_items/sku`. As in XML, they pass through lists and match at any depth."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from toolkit.loading.attempt import tidy

Steps = tuple[str | None, ...]  # a field, or None for each element of a list

_DEEPEST, _MOST_PATHS = 12, 2000


class LeafPath(NamedTuple):
    """The way from a record to plain values."""

    steps: Steps

    @property
    def name(self) -> str:
        return "/".join(filter(None, self.steps))

    @property
    def is_list(self) -> bool:
        return None in self.steps

    def text_in(self, record: Any) -> str:
        values = [record]
        for step in self.steps:
            if step is None:
                values = [element for value in values if isinstance(value, list) for element in value]
            else:
                values = [value.get(step) for value in values if isinstance(value, dict)]
        texts = [str(value) for value in values if value is not None]
        return json.dumps(texts, ensure_ascii=False) if self.is_list else "".join(texts)


def leaves(records: list[Any]) -> list[LeafPath]:
    """The paths of the records, in order of appearance. A field that holds a list in any record counts as one."""
    found = dict.fromkeys(steps for record in records for steps in _walk(record, ()))
    by_name = {path.name: path for path in sorted(map(LeafPath, found), key=lambda path: len(path.steps))}
    return [by_name[name] for name in dict.fromkeys(LeafPath(steps).name for steps in found)][:_MOST_PATHS]


def _walk(value: Any, steps: Steps) -> Iterator[Steps]:
    if isinstance(value, dict | list) and len(steps) < _DEEPEST:
        for step, inner in value.items() if isinstance(value, dict) else ((None, element) for element in value):
            yield from _walk(inner, (*steps, step))
    elif value is not None:
        yield steps


def find(wanted: str, paths: list[LeafPath], within: Steps) -> LeafPath | None:
    """The shortest path that ends as wanted. `within` leads from the document to the records."""

    def matches(path: LeafPath) -> bool:
        whole = "/" + tidy(LeafPath((*within, *path.steps)).name).casefold()
        return whole == wanted.casefold() or whole.endswith("/" + wanted.casefold())

    return min(filter(matches, paths), key=lambda path: len(path.steps), default=None)


def json_path(steps: Steps) -> str:
    """The steps in DuckDB's notation."""
    return "$" + "".join("[*]" if step is None else "." + json.dumps(step, ensure_ascii=False) for step in steps)


def wrapper(outline: Any, steps: Steps = ()) -> Steps:
    """The way to the records of a document such as {"orders": [...]}: its list with the most in each element."""
    if isinstance(outline, list):
        return (*steps, None) if outline and isinstance(outline[0], dict | list) else ()
    if not isinstance(outline, dict) or len(steps) > 3 or is_keyed(outline):
        return ()
    found = {name: inner for name, value in outline.items() if (inner := wrapper(value, (*steps, name)))}
    return found[max(found, key=lambda name: len(str(outline[name])))] if found else ()


def is_keyed(outline: dict[str, Any]) -> bool:
    """Whether each field is a basket, as in {"T1": ["a", "b"], "T2": ["b"], ...}."""
    return len(outline) > 3 and {type(value) for value in outline.values()} in ({list}, {dict})
