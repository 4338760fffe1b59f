"""Publishes a result: the stored tables and their views, replacing only what an earlier run made."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from toolkit import columns, syntax, views
from toolkit.baskets import Survey, Vocabulary
from toolkit.catalog import Catalog
from toolkit.credentials import masked
from toolkit.database import Database
from toolkit.errors import ToolkitError, listing
from toolkit.job import Found, Pass
from toolkit.settings import Settings
from toolkit.syntax import Sql, commas, folded, literal, nested
from toolkit.templates import render

FORMAT_VERSION = 1
_RUN = "_toolkit_run"
_TABLES = (_RUN, "_toolkit_items", "_toolkit_itemsets", "_toolkit_antecedents", "_toolkit_passes")
_OPTIONS = (
    "buckets",
    "chunks",
    "sample_fraction",
    "seed",
    "no_verify",
    "spark",
    "threads",
    "memory_limit",
    "max_itemsets",
)
_PRIVATE_COLUMNS = {
    "confidence_numerator": "BIGINT",
    "confidence_denominator": "BIGINT",
    "complete": "BOOLEAN",
    "estimated": "BOOLEAN",
    "views_digest": "BIGINT",
}


@dataclass(frozen=True)
class Mined:
    """All that is stored of a run, besides its settings."""

    source: str
    source_table: str | None
    survey: Survey
    vocabulary: Vocabulary
    found: Found


def read_run(db: Database, catalog: Catalog, schema: str) -> dict[str, Any] | None:
    """The stored settings of the run in a schema, if it holds one."""
    if hiding := [table.name for table in catalog.tables if table.database == "temp" and folded(table.name) in _TABLES]:
        raise ToolkitError(f"The views would read your temporary {listing(hiding)} in place of ours. Rename that.")
    if _RUN not in catalog.in_schema(schema):
        return None
    table = syntax.name(catalog.database, schema, _RUN)
    query = db.relation(Sql(f"SELECT COLUMNS(lambda name: name <> 'segment') FROM {table} LIMIT 1"))
    run = dict(zip(query.columns, query.fetchall()[0], strict=True))
    run |= {column: run[column] and masked(run[column]) for column in ("source", "where_clause")}
    if run["format_version"] > FORMAT_VERSION:
        raise ToolkitError(
            f"The results in schema {schema} have format version {run['format_version']}, and this toolkit "
            f"knows only {FORMAT_VERSION}. Upgrade toolkit, or mine into another --schema."
        )
    return run


def shape_of(run: Mapping[str, Any]) -> views.Shape:
    return views.Shape(bool(run["by_column"]), bool(run["targets"]), run["keep"], run["complete"], run["estimated"])


class Destination:
    """The schema that a run will write to. Made before mining, so that a refusal comes at once."""

    def __init__(self, db: Database, schema: str) -> None:
        self._db = db
        catalog = Catalog(db)
        self._schema = syntax.name(*catalog.schema_parts(schema))
        earlier = read_run(db, catalog, schema)
        present = catalog.in_schema(schema).keys()
        ours: set[str] = set()
        if earlier:
            ours = {*_TABLES, *(view for at, view in db.rows(render("catalog/ours")) if folded(at) == folded(schema))}
        if theirs := sorted(present & {*views.COMMENTS, *_TABLES} - ours):
            raise ToolkitError(
                f"Schema {schema} has your own {listing(theirs)}, which the results would replace. "
                "Rename that, or give another --schema."
            )
        intact = ours >= views.COMMENTS.keys() and db.script is None
        self._views_digest = earlier["views_digest"] if earlier and intact else None
        if db.value(render("catalog/read_only")):
            raise ToolkitError("The database is open read-only. Open it for writing, or work on a copy.")

    def publish(self, mined: Mined, settings: Settings, passes: list[Pass], times: Mapping[str, Any]) -> None:
        db, found, vocabulary = self._db, mined.found, mined.vocabulary
        items = render("itemsets/counted_items", dictionary=vocabulary.dictionary, counts=found.item_counts)
        run = _run_values(mined, settings) | dict(times)
        run["repeats"] = db.value(render("store/repeats", dictionary=vocabulary.dictionary, counts=found.item_counts))
        script = views.script(self._schema, shape_of(run))
        types = (
            db.columns(vocabulary.dictionary)["item"],
            vocabulary.segments and db.columns(vocabulary.segments),
        )
        run["views_digest"] = zlib.crc32(f"{script}{types}".encode())
        kinds = {column: kind for column, (kind, _) in columns.RUN.items()} | _PRIVATE_COLUMNS
        tables = render(
            "store/tables",
            schema=self._schema,
            items=items,
            item=_uncollated(db, vocabulary.dictionary, "item"),
            segment=_uncollated(db, vocabulary.segments, "segment") if vocabulary.segments else Sql("segment"),
            itemsets=_kept(found, settings.keep),
            flagged=settings.keep != "all",
            antecedents=found.antecedents,
            pass_columns=[(syntax.name(column), Sql(kind)) for column, (kind, _) in columns.PASSES.items()],
            passes=[commas(map(literal, [*asdict(entry).values(), at])) for at, entry in enumerate(passes, 1)],
            sizes=literal(found.sizes),
            min_counts=literal(found.min_counts),
            run=[(syntax.name(column), literal(value), Sql(kinds[column])) for column, value in run.items()],
            segment_count=vocabulary.segment_count,
            segments=vocabulary.segments or Sql("(SELECT 0 AS segment_id, CAST(NULL AS VARCHAR) AS segment)"),
        )
        db.write(tables)
        # Binding the views costs more than mining a small table, so those that would not change are kept.
        if run["views_digest"] != self._views_digest:
            db.write(script, recurring=True)


def _uncollated(db: Database, table: Sql, column: str) -> Sql:
    """Text is mined byte for byte. Stored with that collation, it would not join a column that has another."""
    return Sql(f"decode(encode({column}))" if str(db.columns(table)[column]) == "VARCHAR" else column)


def _kept(found: Found, keep: str) -> Sql:
    if keep == "all" or found.condensed:
        return found.itemsets
    return Sql(f"(SELECT * FROM {nested(render('itemsets/condensed', itemsets=found.itemsets))} WHERE {keep})")


def _run_values(mined: Mined, settings: Settings) -> dict[str, Any]:
    found, survey = mined.found, mined.survey
    options = {option: getattr(settings, option) for option in _OPTIONS}
    given = {option: value for option, value in options.items() if value is not None and value is not False}
    return {
        "source": masked(mined.source),
        "algorithm": found.algorithm,
        "min_confidence": float(settings.min_confidence),
        "max_size": settings.max_size,
        "exact": found.algorithm != "sample",
        "format_version": FORMAT_VERSION,
        "reason": found.reason,
        "min_support": settings.min_support and float(settings.min_support),
        "top": settings.top,
        "max_consequent": settings.max_consequent,
        "keep": settings.keep,
        "targets": settings.target,
        "excluded": settings.exclude,
        "source_table": mined.source_table,
        "tid_columns": settings.tid,
        "item_column": settings.item,
        "by_column": settings.by,
        "where_clause": settings.where and masked(settings.where),
        "options": json.dumps(given, default=float),
        "source_rows": survey.rows,
        "null_tids": survey.null_tids,
        "null_items": survey.null_items,
        "confidence_numerator": settings.min_confidence.numerator,
        "confidence_denominator": settings.min_confidence.denominator,
        "complete": found.complete,
        "estimated": settings.no_verify and not found.complete,
    }
