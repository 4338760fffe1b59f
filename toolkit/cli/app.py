"""The commands, in the order of a working day."""

from collections import defaultdict
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import toolkit

_COMMANDS = (
    "demo",
    "load",
    "mine",
    "status",
    "itemsets",
    "rules",
    "partners",
    "recommend",
    "evaluate",
    "backtest",
    "compare",
    "report",
)

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


class _GroupedHelp(TyperCommand):
    """Lists options under their groups. Typer does so only through rich, which would also put errors in boxes."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups = defaultdict(list)
        for parameter in self.get_params(ctx):
            usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
            groups[getattr(parameter, "rich_help_panel", None) or usual].append(parameter.get_help_record(ctx))
        for group, records in groups.items():
            with formatter.section(group):
                formatter.write_dl(list(filter(None, records)))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"toolkit {toolkit.__version__}")
        raise typer.Exit


@app.callback()
def _toolkit(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Market-basket mining that lives in your DuckDB database."""


for _name in _COMMANDS:
    app.command(cls=_GroupedHelp)(getattr(import_module(f"toolkit.cli.{_name}"), _name))
