"""JSON and JSON Lines, through DuckDB. A record is an object, or a bare list of items."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from toolkit.common.errors import ToolkitError, first_line
from toolkit.db.catalog import find_column
from toolkit.db.database import column_of
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.loading.attempt import TEXT, TEXTS, UNREADABLE, Attempt, Column, FileTable, distinct_names, malformed, tidy
from toolkit.loading.files import Input
from toolkit.loading.formats import json_paths
from toolkit.loading.guessing.sample import FileSample, most_rows
from toolkit.loading.inference.grid import MOST_COLUMNS

_LARGEST_RECORD = 500_000_000  # bytes, for a document that wraps all the records


def read(attempt: Attempt, file: Input) -> FileTable:
    file, table, wrapper = _records(attempt, file)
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
    found, request = dict(zip(names, columns, strict=True)), attempt.request
    if paths := [tidy(one) for one in (*request.tid, request.item) if one and not find_column(tidy(one), found)]:
        leaves = json_paths.leaves(_first_records(attempt, table))
        for wanted in paths:
            if path := json_paths.find(wanted, leaves, wrapper):
                found.pop(path.name, None)
                found[wanted] = _path_column(path)
    return FileTable(file.label, table, found)


def sample(attempt: Attempt, file: Input) -> FileSample:
    records = _first_records(attempt, _records(attempt, file)[1], most_rows(20))
    paths = [path for path in json_paths.leaves(records) if path.name]
    rows = [[path.text_in(record) for path in paths] for record in records]
    return FileSample.of([tidy(path.name) for path in paths], rows, [tidy(path.name) for path in paths if path.is_list])


def _records(attempt: Attempt, file: Input) -> tuple[Input, Sql, json_paths.Steps]:
    """The file as DuckDB reads it, a table of its records, and the fields that they are wrapped in."""
    with file.open() as text:
        start = text.read(4096)
    with file.open("rb") as stream:
        if not file.encoding and stream.read(3) == "\ufeff".encode():  # DuckDB rejects the mark
            file = replace(file, encoding="utf-8")
    file = file.for_duckdb(attempt.temporary())
    if "\0" in start:
        raise file.undecodable()
    by_line = file.suffix in (".jsonl", ".ndjson")
    is_array = not by_line and bool(re.match(r"\s*\[\s*([\[{]|\]\s*$)", start))
    may_be_one = not by_line and not is_array and not re.search(r"[]}]\s*\n\s*[\[{]", start)
    largest = min(file.path.stat().st_size * (20 if file.gzipped else 1) + 1, _LARGEST_RECORD) if may_be_one else 0
    values = {"file": file, "form": literal("array" if is_array else "unstructured"), "largest": max(largest, 2**24)}
    table = render("loading/read_json", **values)
    wrapper: json_paths.Steps = ()
    if may_be_one:
        try:
            documents = [
                json.loads(text) for (text,) in attempt.probe.rows(render("loading/json_outline", records=table))
            ]
        except UNREADABLE as error:
            raise _located(file, error) from None
        wanted = tidy(attempt.request.item or "item")
        if len(documents) == 1 and isinstance(documents[0], dict) and not find_column(wanted, documents[0]):
            if wrapper := json_paths.wrapper(documents[0]):
                table = render("loading/read_json", within=literal(json_paths.json_path(wrapper)), **values)
            elif json_paths.is_keyed(documents[0]):
                table = render("loading/read_json", keyed=True, **values)
    return file, table, wrapper


def _first_records(attempt: Attempt, table: Sql, most: int = 1000) -> list[Any]:
    rows = attempt.probe.rows(render("loading/first_rows", rows=column_of(table, Sql("as_written")), most=most))
    with suppress(RecursionError, ValueError):
        return [json.loads(text) for (text,) in rows]
    return []


def _path_column(path: json_paths.LeafPath) -> Column:
    where = literal(json_paths.json_path(path.steps))
    return Column(Sql(f"json_extract_string(as_written, {where})"), TEXTS if path.is_list else TEXT)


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
