"""Presents results of format 1 as the tables of today's format. It writes nothing, so a read-only file opens too.

Format 1 has no keys, which are computed as it is read; and no size profile, so its baskets count as one band.
"""

import json
from collections.abc import Mapping
from typing import Any

from toolkit.baskets.source import ATTRIBUTES
from toolkit.common.credentials import masked
from toolkit.db.quoting import literal, nested
from toolkit.db.templates import render
from toolkit.storage.tables import FORMAT_VERSION, Tables


def view_mark(run: Mapping[str, Any]) -> str | None:
    """The pattern by which an older run's views are known: they carry no mark, but read its tables by bare names."""
    return r"(FROM|JOIN) _toolkit_(run|passes)\b" if run["format_version"] < FORMAT_VERSION else None


def migrated(run: dict[str, Any], tables: Tables) -> tuple[dict[str, Any], Tables]:
    """The run's shared columns, and a query for each table, as today's format has them."""
    if run["format_version"] == FORMAT_VERSION:
        return run, tables
    texts = {column: run[column] and masked(run[column]) for column in ("source", "where_clause")}
    settings = json.loads(run["options"]) | {
        "tid": run["tid_columns"],
        "item": run["item_column"],
        "by": run["by_column"],
        "where": texts["where_clause"],
        "min_confidence": f"{run['confidence_numerator']}/{run['confidence_denominator']}",
    }
    added = texts | {"settings": json.dumps(settings), "partners": 0, "rare_pairs": False}
    added |= {"joins": "[]", "excluded_items": run["excluded"]} | {f"{one}_column": None for one in ATTRIBUTES}
    values = {column: literal(value) for column, value in added.items()}
    queries = {
        table: nested(render("storage/format_1", table=table, old=tables, **values))
        for table in ("run", "items", "itemsets", "antecedents")
    }
    return run | added | {"profiled": False}, tables._replace(**queries, sample=nested(render("storage/no_sample")))
