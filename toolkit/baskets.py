"""Encodes source rows as (basket number, item id) lines: the input of every algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from toolkit import types
from toolkit.database import Database
from toolkit.errors import ToolkitError, listing, warn
from toolkit.settings import Settings
from toolkit.source import Source
from toolkit.syntax import Sql, commas, literal
from toolkit.templates import render

_INTEGERS = {"tinyint", "smallint", "integer", "bigint", "utinyint", "usmallint", "uinteger"}


@dataclass(frozen=True)
class Vocabulary:
    """The numbering of items and segments."""

    dictionary: Sql  # (id, segment_id, item, target); ids run from 1
    ids: int  # one more than the highest
    segments: Sql | None  # (segment_id, segment), under --by; ids run from 0
    segment_count: int


@dataclass(frozen=True)
class Survey:
    """What the source holds besides baskets."""

    rows: int
    null_tids: int
    null_items: int


@dataclass(frozen=True)
class Baskets:
    lines: Sql  # (basket, id), with repeats; id 0 is no item
    vocabulary: Vocabulary
    survey: Survey
    span: int  # basket numbers are below this
    numbers: Sql | None  # (basket, tid_1, ...); None where a basket's number is its tid minus `lowest`
    lowest: int
    segment_sizes: list[int] | None  # under --by; a segment's baskets then have consecutive numbers

    def sizes(self, baskets: int) -> list[int]:
        """The baskets in each segment, given the number in all, which an algorithm gets by the way."""
        return self.segment_sizes or [baskets]


def encode(db: Database, source: Source, settings: Settings, known: Vocabulary | None = None) -> Baskets:
    """With `known`, items and segments keep the ids of an earlier run, and new ones are passed over."""
    integer_key = len(source.keys) == 1 and not settings.by and db.columns(source.rows)["tid_1"].id in _INTEGERS
    *counts, lowest, highest = db.row(
        render("encode/survey", rows=source.rows, keys=source.keys, integer_key=integer_key)
    )
    survey = Survey(*counts)
    if not known and survey.rows == survey.null_tids + survey.null_items:
        raise no_baskets(survey)
    known = known and _in_types_of(db, source.rows, known)
    segments = known.segments if known else None
    if settings.by and not known:
        segments = db.scratch("segments", render("encode/segments", rows=source.rows, keys=source.keys))
    keyed = db.scratch("keyed", render("encode/keyed", rows=source.rows, keys=source.keys, segments=segments), "VIEW")
    vocabulary = known or new_vocabulary(db, keyed, segments, settings)

    keys = [Sql("segment_id"), *source.keys] if segments else source.keys
    numbers = sizes = None
    if lowest is not None and highest - lowest < min(2 * survey.rows + 2**16, 2**31 - 1):
        span = highest - lowest + 1
    else:
        # What a seed picks must not depend on the order in which threads deliver the keys.
        ordered = bool(segments) or settings.algorithm in ("sample", "toivonen", "son")
        numbers = db.scratch("numbers", render("encode/numbers", keyed=keyed, keys=keys, ordered=ordered))
        span = db.count(numbers)
    if segments:
        found = dict(db.rows(render("encode/sizes", numbers=numbers)))
        sizes = [found.get(segment, 0) for segment in range(vocabulary.segment_count)]
    lines = render(
        "encode/lines",
        keyed=keyed,
        keys=keys,
        dictionary=vocabulary.dictionary,
        numbers=numbers,
        lowest=literal(lowest),
        segmented=bool(segments),
        gaps=bool(survey.null_items or settings.exclude or known),  # an inner join is much the faster
    )
    return Baskets(db.scratch("lines", lines, "VIEW"), vocabulary, survey, span, numbers, lowest or 0, sizes)


def no_baskets(survey: Survey) -> ToolkitError:
    cause = "no row has both a tid and an item" if survey.rows else "it has no rows"
    return ToolkitError(f"The source has no baskets: {cause}. Check the feed, --table and --where.")


def _in_types_of(db: Database, rows: Sql, known: Vocabulary) -> Vocabulary:
    """An earlier run's numbering, for the items and segments as these rows have them: 7.0 or '7' for its 7."""

    def matched(table: Sql, column: str, carried: str) -> Sql:
        kinds = [str(db.columns(one)[column]) for one in (table, rows)]
        if kinds[0] == kinds[1]:
            return table
        known_text, given_text = (types.plain_text(Sql(column), kind) for kind in kinds)
        values = {"known_text": known_text, "given_text": given_text, "column": Sql(column), "carried": Sql(carried)}
        return db.scratch("matched", render("encode/matched", known=table, rows=rows, **values))

    segments = known.segments and matched(known.segments, "segment", "segment_id")
    return replace(known, dictionary=matched(known.dictionary, "item", "id, segment_id, target"), segments=segments)


def new_vocabulary(db: Database, keyed: Sql, segments: Sql | None, settings: Settings) -> Vocabulary:
    """Number the items of `keyed`, which has the columns segment_id and item."""
    targets, excluded = require_items(db, keyed, settings.target, "--target"), find_items(db, keyed, settings.exclude)
    for name in settings.exclude:
        if name not in excluded:
            warn(f"--exclude changes nothing: {_no_such_item(db, keyed, name)}")
    query = render(
        "encode/dictionary",
        keyed=keyed,
        segmented=bool(segments),
        targets=commas(map(literal, targets.values())),
        excluded=commas(map(literal, excluded.values())),
    )
    dictionary = db.scratch("dictionary", query)
    return Vocabulary(dictionary, db.count(dictionary) + 1, segments, max(1, db.count(segments)) if segments else 1)


def find_items(db: Database, items: Sql, names: Sequence[str]) -> dict[str, str]:
    """For each name that an item of the `item` column has, that item's own text: 7.0 for the name 7."""
    if not names:
        return {}
    plain = types.plain_text(Sql("item"), str(db.columns(items)["item"]))
    return dict(db.rows(render("encode/named", items=items, plain=plain, names=literal(names))))


def require_items(db: Database, items: Sql, names: Sequence[str], option: str) -> dict[str, str]:
    """As `find_items`, but a name that no item has is an error."""
    found = find_items(db, items, names)
    for name in names:
        if name not in found:
            raise ToolkitError(f"{option}: {_no_such_item(db, items, name)}")
    return found


def _no_such_item(db: Database, items: Sql, name: str) -> str:
    nearest = [row[0] for row in db.rows(render("encode/nearest", items=items, wanted=literal(name)))]
    return f"no item is called {name!r}. The nearest are: {listing(map(repr, nearest))}."
