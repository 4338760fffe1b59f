"""Sends a relation where the --format and -o flags say."""

import sys
from pathlib import Path
from typing import Any

import toolkit
from toolkit.cli.terminal import say, table
from toolkit.db.database import Relation, projected
from toolkit.db.quoting import Sql, commas, name
from toolkit.results.output_files import replacing

_TABLE_ROWS = 20
_WIDE = {"antecedent", "consequent", "items", "antecedent_count", "consequent_count", "log_p_value"}
_NOT_IN_BEST = {"significant", "redundant", "verdict", "support", "leverage", "conviction", "p_value", "improvement"}


def keywords(parameters: dict[str, Any]) -> dict[str, Any]:
    """A command's parameters that go to the library as they are."""
    return {
        name: value
        for name, value in parameters.items()
        if name not in ("db", "schema", "source", "format", "output", "limit")
    }


class Output:
    def __init__(self, format: str | None, path: Path | None, limit: int | None) -> None:
        self.format = format
        self.as_table = format == "table" or not (format or path)
        self._path, self._cut = path, self.as_table and limit is None
        if format == "parquet" and not path and sys.stdout.isatty():
            raise toolkit.UsageError("Parquet is not for the terminal. Give -o FILE.")
        # One more than is shown tells whether there are more.
        self.limit = _TABLE_ROWS + 1 if self._cut else limit

    def send(self, relation: Relation, if_empty: str, best: bool = False) -> None:
        if not self.as_table:
            toolkit.export(relation, self._path or sys.stdout.buffer, self.format)
            return
        hidden = _WIDE | _NOT_IN_BEST if best else _WIDE
        if "item_label" in relation.columns:  # the names take the place of the ids
            relation = projected(
                relation,
                Sql("* EXCLUDE (item_label, partner_label) REPLACE (item_label AS item, partner_label AS partner)"),
            )
        shown = projected(relation, commas(name(column) for column in relation.columns if column not in hidden))
        rows = (shown.limit(_TABLE_ROWS + 1) if self._cut else shown).fetchall()
        text = table(shown.columns, rows[:_TABLE_ROWS] if self._cut else rows)
        if self._path:
            with replacing(self._path) as draft:
                draft.write_text(text + "\n", encoding="utf-8")
        else:
            print(text, flush=True)
        if not rows:
            say(if_empty)
        elif self._cut and len(rows) > _TABLE_ROWS:
            say(f"The first {_TABLE_ROWS} rows. For more, give --limit, or -o FILE.csv for all.")
