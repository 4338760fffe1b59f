"""Recognises common names and shapes, to suggest a command. Nothing is loaded on a suggestion."""

import re
from collections.abc import Sequence

from toolkit.common.errors import ToolkitError, listing
from toolkit.loading.request import Request

ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?t?id|index|unnamed: 0|"
    r"(order|invoice|transaction|trans|txn|basket|receipt|ticket|bill|cart|session|customer|member|user|row)"
    r"[ _.-]?(id|no\.?|nr|num|number|#)?)|.*[a-z](Id|ID)"
)
PRESENT = ["1", "true", "t", "yes", "y", "x", "wahr", "vrai"]
ABSENT = ["0", "false", "f", "no", "n", "falsch", "faux"]

_KEY_WORDS = ("(?i)tid", "(?i)(invoice|order|transaction|basket|receipt|session).*", ID_NAME.pattern)
_ITEM_WORDS = ("(?i)items?", "(?i).*(item|product|sku|article|stock|movie).*", "(?i).*(descr|name|title).*")


def unclear_columns(
    request: Request, label: str, missing: str, names: Sequence[str], rows: Sequence[Sequence[str]] = ()
) -> ToolkitError:
    """The error for a file that lacks the column `missing`, given its first row and some others."""
    options = _likely_options(request, [name for name in names if name], rows)
    ragged = options["layout"] == "baskets"
    return ToolkitError(
        f"{label} has no column {missing!r}. {'Its first row is' if ragged else 'Its columns are'}: "
        f"{listing((name[:60] for name in names if name), 30)}.\n"
        f"Name the --layout, or the --tid and --item columns. Perhaps: {request.command(**options)}"
    )


def _likely_options(request: Request, names: list[str], rows: Sequence[Sequence[str]]) -> dict[str, object]:
    folded = {name.casefold() for name in names}
    keys = tuple(key for key in request.tid if key.strip().casefold() in folded) or _first(names, _KEY_WORDS)
    others = [name for name in names if name not in keys]
    given = request.item and request.item.strip().casefold() in folded
    items = (request.item,) if given else _first(others, _ITEM_WORDS)
    cells = [cell.strip() for row in rows for cell in row[1:] if cell.strip()]
    widths = {sum(1 for cell in row if cell.strip()) for row in rows}
    recurs = any(cell.casefold() in folded for cell in cells)
    numbered = sum(bool(re.search(r"\d$", name)) for name in names) > max(1, len(names) / 2)
    other: dict[str, object] = {"item": None, "split": None, "tid": ()}
    if request.layout != "lines":
        return {"layout": request.layout, "tid": keys} | ({"item": items[0]} if request.item and items else {})
    if cells and not recurs and len(names) > 2 and {cell.lower() for cell in cells} <= {*PRESENT, *ABSENT}:
        return other | {"layout": "matrix", "tid": keys}
    if rows and (recurs or numbered or len(names) < 2 or (len(widths) > 2 and not keys)):
        return other | {"layout": "baskets"}
    if keys or items or len(names) <= 2:
        keys = keys or tuple(name for name in others if name not in items)[:1]
        items = items or tuple(name for name in others if name not in keys)
        return {"layout": "lines", "tid": keys, "item": items[0] if items else "COLUMN"}
    return other | {"layout": "table"}


def _first(names: list[str], patterns: Sequence[str]) -> tuple[str, ...]:
    found = (name for pattern in patterns for name in names if re.fullmatch(pattern, name))
    return tuple(found)[:1]
