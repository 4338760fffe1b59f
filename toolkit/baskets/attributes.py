"""What is known of the items besides their counts: their names, categories and values."""

from collections.abc import Collection

from toolkit.baskets.encode import Vocabulary
from toolkit.baskets.source import Source
from toolkit.common.errors import ToolkitError
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, nested
from toolkit.db.templates import render


def item_names(db: Database, source: Source, attributes: Collection[str]) -> Sql | None:
    """A table of (item, label, category), if either was asked for."""
    wanted = [Sql(attribute) for attribute in ("label", "category") if attribute in attributes]
    return db.scratch("names", render("baskets/names", rows=source.details, wanted=wanted)) if wanted else None


def keyed_with(source: Source, vocabulary: Vocabulary, attribute: str) -> Sql:
    """The rows that belong to a basket, as (segment_id, tid_1, ..., item) and one attribute."""
    values = {"keys": source.keys, "segments": vocabulary.segments, "more": [Sql(attribute)]}
    return nested(render("baskets/keyed", rows=source.details, **values))


def item_values(db: Database, source: Source, vocabulary: Vocabulary, column: str) -> Sql:
    """A table of (id, total): the sum of each item's amounts. A line with none counts as the item's usual line."""
    is_number = db.columns(source.details)["value"].id.endswith(("int", "integer", "float", "double", "decimal"))
    values = {"rows": keyed_with(source, vocabulary, "value"), "dictionary": vocabulary.dictionary}
    totals = db.scratch("values", render("baskets/values", is_number=is_number, **values))
    db.guard(Sql(f"FROM {totals} WHERE wrong IS NOT NULL"), f"{column} holds a value that is not a number.")
    if (wrong := db.value(Sql(f"SELECT min(wrong) FROM {totals}"))) is not None:
        raise ToolkitError(
            f"--value {column} holds {wrong!r}, which is not a number. Give a column of plain amounts such as 1.50, "
            "or convert this one with --query."
        )
    return totals
