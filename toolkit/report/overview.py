"""What was mined and its best rules, as HTML that needs no script: for notebooks, and the top of a report."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2

from toolkit.db.quoting import literal
from toolkit.results import summary
from toolkit.storage.reader import StoredRun

PAGE = Path(__file__).parent / "page"
_RULES = 5


def values(stored: StoredRun) -> dict[str, Any]:
    """What the templates say of a run."""
    run = summary.summarise(stored, _RULES)
    return {
        "run": run,
        "names": _namer(stored, [rule["label"] for rule in run["top_rules"]]),
        "estimated": stored.traits.estimated,
        "rare_pairs": stored.traits.rare_pairs,
        "no_rules": stored.refusal("rules"),
    }


def _namer(stored: StoredRun, labels: list[str]) -> Callable[[list[Any]], list[Any]]:
    """A function from the items of the rules with these labels to their names."""
    rows = stored.db.rows(stored.query("report/names", labels=literal("".join(labels))))
    names = {repr(item): name for item, name in rows}
    return lambda items: [names.get(repr(item), item) for item in items]


def notebook(stored: StoredRun) -> str:
    return render_html("notebook", **values(stored))


def render_html(template: str, /, **values: object) -> str:
    """The page `page/<template>.html`. Values are escaped, so that users' text stays text."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template(f"{template}.html").render(values)
