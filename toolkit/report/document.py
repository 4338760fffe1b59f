"""Assembles the report: one file that holds its data, its styles, its scripts and the chart library."""

import base64
import gzip
import importlib.resources
import importlib.util
from functools import cache

from toolkit.common.errors import ToolkitError
from toolkit.report import overview
from toolkit.report.basket_query import basket_query
from toolkit.report.contents import choose_contents
from toolkit.storage.reader import StoredRun

_LIBRARIES = ("plotly", "networkx")
_SCRIPTS = ("words", "model", "charts", "network", "table", "detail", "main")
_PASSES = 200
_PASS_COLUMNS = "step, size, candidates, pruned, frequent, seconds, detail"


def html(stored: StoredRun) -> str:
    if missing := [library for library in _LIBRARIES if not importlib.util.find_spec(library)]:
        raise ToolkitError(
            f"The report needs {' and '.join(missing)}. "
            'Install the report extra: pip install ".[report]" in the toolkit folder.'
        )
    from toolkit.report import payload

    values, passes = (
        overview.values(stored),
        stored.view("passes").order("position ASC").project(_PASS_COLUMNS).fetchall(),
    )
    run = values["run"]
    contents, baskets = choose_contents(stored, run["itemsets_by_size"]), basket_query(stored)
    facts = {
        "by": run["by_column"],
        "segmentCount": run["segments"],
        "hasRules": not values["no_rules"],
        "keep": run["keep"],
        "estimated": values["estimated"],
        "origin": contents.origin,
        "sizes": run["itemsets_by_size"],
        "lookup": baskets.parts,
    }
    return overview.render_html(
        "report",
        **values,
        passes=passes[:_PASSES],
        pass_count=len(passes),
        stand_in=baskets.stand_in,
        data=payload.encoded(contents.segments, facts),
        style=_text("report.css"),
        script="\n".join(_text(f"{script}.js") for script in _SCRIPTS),
        library=_library(),
    )


def _text(file: str) -> str:
    return (overview.PAGE / file).read_text(encoding="utf-8")


@cache
def _library() -> str:
    """plotly.js from its Python package. It is near 5 MB, so it travels packed and the page unpacks it."""
    source = importlib.resources.files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    return base64.b64encode(gzip.compress(source, 6, mtime=0)).decode()
