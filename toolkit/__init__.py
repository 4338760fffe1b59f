"""Market-basket mining that lives in your DuckDB database.

The work is imported on first use, so that the command can take charge of Ctrl-C before DuckDB loads.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from toolkit.errors import LockedError, ToolkitError, ToolkitWarning, TooManyItemsets, UsageError
from toolkit.progress import Progress

_HOMES = {
    "LoadReport": "loading",
    "Result": "results",
    "demo": "shop",
    "export": "exporting",
    "load": "loading",
    "mine": "mining",
    "open": "results",
}

if TYPE_CHECKING:
    from toolkit.exporting import export
    from toolkit.loading import LoadReport, load
    from toolkit.mining import mine
    from toolkit.results import Result, open
    from toolkit.shop import demo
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
