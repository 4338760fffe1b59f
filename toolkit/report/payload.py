"""The data that the page's scripts read: JSON, by column, gzipped to fit the file."""

import base64
import gzip
import json
from typing import Any

from toolkit.db.quoting import literal
from toolkit.report.contents import FINDINGS_PER_SPARE_ITEM, MOST_FINDINGS, Contents, Table

_BYTES = 4_800_000  # with the page itself, the file stays under 5 MB


def encoded(contents: Contents, facts: dict[str, Any]) -> str:
    """As many findings as fit, in Base64. Long names leave room for fewer."""
    most = MOST_FINDINGS
    while True:
        tables = contents.first(most)
        tables["segments"]["literal"] = list(map(literal, tables["segments"]["name"]))
        tables["names"] = _take_names(tables["items"])
        filled = {name: _without_empty_columns(table) for name, table in tables.items()}
        text = json.dumps(facts | filled, separators=(",", ":"), ensure_ascii=False)
        packed = base64.b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()
        if len(packed) <= _BYTES or not most:
            return packed
        held = min(most, max(len(tables["findings"]["kind"]), FINDINGS_PER_SPARE_ITEM * len(tables["items"]["id"])))
        most = int(0.93 * held * _BYTES / len(packed))  # a little under, as size falls more slowly than findings


def _take_names(items: Table) -> Table:
    """Move the items' texts to a table of their own, where each stands once however many segments have it."""
    numbers: dict[tuple[str, str | None, str | None], int] = {}
    texts = zip(items.pop("item"), items.pop("label"), items.pop("category"), strict=True)
    items["name"] = [numbers.setdefault(text, len(numbers)) for text in texts]
    return {
        "item": [item for item, _, _ in numbers],
        "label": [label for _, label, _ in numbers],
        "category": [category for _, _, category in numbers],
        "literal": [None if literal(item) == f"'{item}'" else literal(item) for item, _, _ in numbers],
    }


def _without_empty_columns(table: Table) -> Table:
    return {column: values for column, values in table.items() if any(value is not None for value in values)}
