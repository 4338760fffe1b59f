"""Publishes a run: the stored tables and their views, replacing only what an earlier run made."""

import json
from collections.abc import Mapping
from dataclasses import asdict, astuple
from functools import partial
from typing import Any

from toolkit.baskets.source import ATTRIBUTES
from toolkit.common.credentials import masked
from toolkit.common.errors import ToolkitError, listing
from toolkit.common.progress import Pass
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, commas, folded, literal, name, nested
from toolkit.db.templates import render
from toolkit.miners.driver import Run
from toolkit.miners.settings import Settings
from toolkit.storage import columns, migration, view_files, views
from toolkit.storage.reader import read_run
from toolkit.storage.tables import FORMAT_VERSION, TABLES

_VIEW_MARK = r" AS _toolkit_owns_this_view\b"  # unlike a comment, it survives EXPORT DATABASE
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
_TYPES = {column: kind for column, (kind, _) in columns.RUN.items()} | {
    "source_database": "VARCHAR",
    "source_fingerprint": "VARCHAR",
    "above_ties": "BOOLEAN",
    "rare_pairs": "BOOLEAN",
    "excluded_items": "VARCHAR[]",
    "settings": "VARCHAR",
    "confidence_numerator": "BIGINT",
    "confidence_denominator": "BIGINT",
    "complete": "BOOLEAN",
    "estimated": "BOOLEAN",
    "views_digest": "BIGINT",
}


def made_by(db: Database, schema: str, run: Mapping[str, Any]) -> set[str]:
    """The names of the tables and views that a schema's run made."""
    values = {"mark": literal(migration.view_mark(run) or _VIEW_MARK), "database": literal(db.catalog.database)}
    marked = db.rows(render("storage/our_views", **values))
    return {view for at, view in marked if folded(at) == folded(schema)} | set(TABLES)


class RunWriter:
    """Writes to one schema. It is made before mining, so that a refusal comes at once."""

    def __init__(self, db: Database, schema: str) -> None:
        self._db, self._schema = db, schema
        earlier = read_run(db, schema)
        ours = made_by(db, schema, earlier) if earlier else set()
        if theirs := sorted(db.catalog.in_schema(schema).keys() & {*views.VIEWS, *TABLES} - ours):
            raise ToolkitError(
                f"Schema {schema} has your own {listing(theirs)}, which the results would replace. "
                "Rename that, or give another --schema."
            )
        if db.catalog.read_only:
            raise ToolkitError("The database is open read-only. Open it for writing, or work on a copy.")
        intact = ours >= views.VIEWS.keys() and db.script is None
        self._views_digest = earlier["views_digest"] if earlier and intact else None

    def publish(self, run: Run, settings: Settings, passes: list[Pass], more: Mapping[str, Any]) -> None:
        """Store the run, with `more` of its columns."""
        db, found = self._db, run.findings
        vocabulary, counted = found.baskets.vocabulary, {"counts": found.baskets.item_counts}
        item_type = db.columns(vocabulary.dictionary)["item"]
        segment_type = vocabulary.segments and db.columns(vocabulary.segments)["segment"]
        shared = _run_values(run, settings) | dict(more)
        repeats = render("storage/repeats", dictionary=vocabulary.dictionary, **counted)
        shared["repeats"] = db.value(repeats)
        traits, types = views.Traits.of(shared), [item_type, *([segment_type] if segment_type else [])]
        shared["views_digest"] = view_files.digest(traits, str(types))
        by_segment = {"baskets": found.baskets.sizes, "min_count": found.min_counts, "above_ties": found.above_ties}
        tables = partial(
            render,
            "storage/tables",
            schema=name(*db.catalog.schema_parts(self._schema)),
            items=render("miners/counted_items", dictionary=vocabulary.dictionary, **counted),
            item=_uncollated("item", item_type),
            segment=_uncollated("segment", segment_type),
            segments=vocabulary.segments,
            dictionary=vocabulary.dictionary,
            itemsets=found.itemsets.table,
            keep=Sql(settings.keep),
            condensed=found.itemsets.condensed,
            antecedents=found.antecedents,
            profile=found.profile,
            pairs=found.pairs,
            names=run.names,
            values=run.values,
            repeats=found.repeats,
            pass_columns=[(name(column), Sql(kind)) for column, (kind, _) in columns.PASSES.items()],
        )
        rows = [commas(map(literal, [*astuple(entry), at])) for at, entry in enumerate(passes, 1)]
        values, script = {"sample": run.sample, "passes": render("storage/passes", rows=rows)}, None
        if recomputed := run.recomputed and run.recomputed | {"repeats": nested(repeats)}:
            again = {part: recomputed[part] for part in values}
            script = tables(by_segment=_typed(by_segment, recomputed), run=_typed(shared, recomputed), **again)
        db.heading("Store the results")
        db.write(tables(by_segment=_typed(by_segment), run=_typed(shared), **values), script)
        db.heading("Create the views, which are the same for any data")
        if shared["views_digest"] != self._views_digest:
            view_files.create_views(db, self._schema, traits, types)


def _typed(values: Mapping[str, Any], recomputed: Mapping[str, Sql] | None = None) -> list[tuple[Sql, Sql, Sql]]:
    return [
        (name(column), (recomputed or {}).get(column) or literal(value), Sql(_TYPES[column]))
        for column, value in values.items()
    ]


def _uncollated(column: str, kind: object) -> Sql:
    """Text is mined byte for byte. Stored with that collation, it would not join a column that has another."""
    return Sql(f"decode(encode({column}))" if str(kind) == "VARCHAR" else column)


def _run_values(run: Run, settings: Settings) -> dict[str, Any]:
    """The columns of the run that all its segments share."""
    exact = asdict(settings) | {
        option: masked(text) for option in ("query", "where") if (text := getattr(settings, option))
    }
    given = {option: exact[option] for option in _OPTIONS if exact[option] is not None and exact[option] is not False}
    itemsets = run.findings.itemsets
    return {option: exact[option] for option in ("max_size", "top", "max_consequent", "keep", "partners")} | {
        "source": masked(run.source),
        "algorithm": run.findings.algorithm,
        "min_confidence": float(settings.min_confidence),
        "exact": run.findings.algorithm != "sample",
        "format_version": FORMAT_VERSION,
        "reason": run.reason,
        "min_support": settings.min_support and float(settings.min_support),
        "targets": settings.target,
        "excluded": settings.exclude,
        "source_table": run.source_table,
        "source_fingerprint": run.fingerprint,
        "tid_columns": settings.tid,
        "item_column": settings.item,
        "by_column": settings.by,
        **{f"{attribute}_column": exact[attribute] for attribute in ATTRIBUTES},
        "joins": json.dumps([join._asdict() for join in run.joins]),
        "excluded_items": (*settings.exclude, *run.findings.baskets.vocabulary.excluded),
        "where_clause": exact["where"],
        "options": json.dumps(given, default=float),
        "source_rows": run.counts.rows,
        "null_tids": run.counts.null_tids,
        "null_items": run.counts.null_items,
        "settings": json.dumps(exact, default=str),
        "confidence_numerator": settings.min_confidence.numerator,
        "confidence_denominator": settings.min_confidence.denominator,
        "rare_pairs": settings.bare and settings.partners > 0 and settings.max_size != 1,
        "complete": itemsets.complete,
        "estimated": itemsets.estimator is not None,
    }
