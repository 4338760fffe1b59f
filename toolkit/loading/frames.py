"""Data from Python, saved as a Parquet file so that it is loaded as any file is."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from toolkit.baskets import python_sources
from toolkit.db.database import Database
from toolkit.db.quoting import literal, name
from toolkit.db.templates import render
from toolkit.loading.files import Input
from toolkit.loading.request import Request


def listed_files(given: Any) -> Any:
    """An iterator as a list, since it can be read only once."""
    return list(given) if isinstance(given, Iterator) else given


def is_frame(given: Any) -> bool:
    """Whether `load` was given data, and not the names of files."""
    if isinstance(given, str | os.PathLike | None):
        return False
    if any(hasattr(type(given), mark) for mark in ("columns", "schema", "tocsr")):
        return True
    return isinstance(given, Iterable) and not all(isinstance(one, str | os.PathLike) for one in given)


def saved(probe: Database, data: Any, request: Request, folder: Path) -> tuple[Request, Input]:
    """The request as it holds for the file. A named index becomes a column."""
    if hasattr(data, "reset_index") and any(data.index.names):
        data = data.reset_index()
    path, named = folder / "frame.parquet", [*(request.tid or ["tid"]), *request.ignore]
    with probe.transaction():
        table = python_sources.registered(probe, data, request.item or "item", named)
        columns = probe.columns(table)
        has_lists = any(kind.id == "list" for kind in columns.values())
        cells = [column for column in columns if column not in named]
        is_padded = request.layout is None and all(map(str.isdecimal, cells)) and not request.item
        joined = cells if not has_lists and (request.layout == "baskets" or is_padded) else []
        probe.run(render("loading/save_frame", table=table, path=literal(path), joined=list(map(name, joined))))
    if has_lists and request.layout == "matrix":  # a one-hot frame has become lists
        request = replace(request, layout="lines")
    return request, Input(request.files[0], path, "parquet", ".parquet", False, None)
