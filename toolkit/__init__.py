"""Market-basket mining that lives in your DuckDB database.

The work is imported on first use, so that the command can take charge of Ctrl-C before DuckDB loads.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from toolkit.common.errors import LockedError, ToolkitError, ToolkitWarning, TooManyItemsets, UsageError
from toolkit.common.progress import Progress

__version__ = "0.2.0"

_HOMES = {
    "LoadReport": "loading",
    "Result": "result",
    "demo": "demo_shop",
    "export": "results.export",
    "load": "loading",
    "mine": "api",
    "open": "result",
}

if TYPE_CHECKING:
    from toolkit.api import mine
    from toolkit.demo_shop import demo
    from toolkit.loading import LoadReport, load
    from toolkit.result import Result, open
    from toolkit.results.export import export
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'toolkit' has no attribute {name!r}")
        return getattr(import_module(f"toolkit.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "LoadReport",
    "LockedError",
    "Progress",
    "Result",
    "TooManyItemsets",
    "ToolkitError",
    "ToolkitWarning",
    "UsageError",
    "demo",
    "export",
    "load",
    "mine",
    "open",
]
