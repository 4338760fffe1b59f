"""What was mined and its best rules, as HTML that needs no script: for notebooks, and the top of a report."""

from pathlib import Path
from typing import Any

import jinja2

from toolkit.results import summary
from toolkit.storage.reader import StoredRun

PAGE = Path(__file__).parent / "page"
_RULES = 5


def values(stored: StoredRun) -> dict[str, Any]:
    """What the templates say of a run."""
    return {
        "run": summary.summarise(stored, _RULES),
        "estimated": stored.traits.estimated,
        "no_rules": stored.refusal("rules"),
    }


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
