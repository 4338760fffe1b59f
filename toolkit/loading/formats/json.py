"""JSON and JSON Lines, through DuckDB. A record is an object, or a bare list of items."""

import json
import re
from dataclasses import replace

from toolkit.common.errors import ToolkitError, first_line
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.loading.attempt import TEXT, TEXTS, UNREADABLE, Attempt, Column, FileTable, distinct_names, malformed, tidy
from toolkit.loading.files import Input
from toolkit.loading.inference.grid import MOST_COLUMNS


def read(attempt: Attempt, file: Input) -> FileTable:
    with file.open() as text:
        start = text.read(4096)
    with file.open("rb") as stream:
        if not file.encoding and stream.read(3) == "\ufeff".encode():  # DuckDB rejects the mark
            file = replace(file, encoding="utf-8")
    file = file.for_duckdb(attempt.temporary())
    if "\0" in start:
        raise file.undecodable()
    is_array = file.suffix not in (".jsonl", ".ndjson") and bool(re.match(r"\s*\[\s*([\[{]|\]\s*$)", start))
    form = literal("array" if is_array else "unstructured")
    table = render("loading/read_json", file=file, form=form)
    try:
        fields = attempt.probe.rows(render("loading/json_fields", records=table, most=MOST_COLUMNS + 1))
    except UNREADABLE as error:
        raise _located(file, error) from None
    keys = [key for key, _, _ in fields]
    if not fields:
        raise ToolkitError(f"{file.label} is empty. Check the export that made it.")
    if len(fields) > MOST_COLUMNS or (None in keys and (len(fields) > 1 or not fields[0][1])):
        raise ToolkitError(f"{file.label}: every record must be an object with the same fields, or every one a list.")
    columns = [_column(*field) for field in fields]
    names = distinct_names("item" if key is None else tidy(key) or "unnamed" for key in keys)
    return FileTable(file.label, table, dict(zip(names, columns, strict=True)))


def _column(key: str | None, has_lists: bool, is_nested: bool) -> Column:
    pointer = "" if key is None else "/" + key.replace("~", "~0").replace("/", "~1")
    record = "json" if is_nested else "as_written"
    value = Sql(record if key is None else f"json_extract({record}, {literal(pointer)})")
    if is_nested:
        return Column(value, "JSON")
    return Column(render("loading/json_value", value=value, as_list=has_lists), TEXTS if has_lists else TEXT)


def _located(file: Input, error: Exception) -> ToolkitError:
    """DuckDB places a fault by record. Python's parser places it by line."""
    with file.open() as text:
        first = next((line for line in text if line.strip()), "").strip()
        by_line = file.suffix in (".jsonl", ".ndjson") or (first[:1] + first[-1:] in ("{}", "[]"))
        text.seek(0)
        for number, document in enumerate(text if by_line else [text.read()]):
            try:
                json.loads(document.rstrip() or "0")
            except json.JSONDecodeError as fault:
                return malformed(file.label, number + fault.lineno, f"not valid JSON ({fault.msg}). Mend it.")
            except (RecursionError, ValueError):
                break
    return ToolkitError(f"{file.label} cannot be read as JSON: {first_line(error)}")
