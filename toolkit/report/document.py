"""Assembles the report: one file that holds its data, its styles and its scripts."""

from toolkit.report import overview, payload
from toolkit.report.basket_query import basket_query
from toolkit.report.contents import CHARTED_ITEMS, Contents
from toolkit.results.export import FORMULA
from toolkit.storage.reader import StoredRun

_STYLES = ("report", "phone", "print")
_SCRIPTS = (
    *("data", "view", "words", "coverage"),
    *("finder", "filters", "cards", "item", "bars", "groups", "scatter", "table", "csv", "detail"),
    "main",
)
_PASSES = 200
_PASS_COLUMNS = "step, size, candidates, pruned, frequent, seconds, detail"


def html(stored: StoredRun) -> str:
    values = overview.values(stored)
    run, passes = values["run"], stored.view("passes").order("position ASC").project(_PASS_COLUMNS).fetchall()
    contents, baskets = Contents(stored, run["itemsets_by_size"]), basket_query(stored)
    facts = {
        "by": run["by_column"],
        "segmentCount": run["segments"],
        "hasRules": not values["no_rules"],
        "hasPartners": stored.traits.partnered,
        "attributes": stored.traits.attributes,
        "keep": run["keep"],
        "minConfidence": run["min_confidence"],
        "estimated": values["estimated"],
        "largest": contents.largest,
        "charted": CHARTED_ITEMS,
        "lookup": baskets.parts,
        "formula": FORMULA,
    }
    return overview.render_html(
        "report",
        **values,
        passes=passes[:_PASSES],
        pass_count=len(passes),
        stand_in=baskets.stand_in,
        data=payload.encoded(contents, facts),
        style="\n".join(_text(f"styles/{style}.css") for style in _STYLES),
        script="\n".join(_text(f"scripts/{script}.js") for script in _SCRIPTS),
    )


def _text(file: str) -> str:
    return (overview.PAGE / file).read_text(encoding="utf-8")
