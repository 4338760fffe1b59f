"""Encodes source rows as (basket number, item id) lines: the input of every miner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from toolkit.baskets.item_names import find_items, no_such_item, require_items
from toolkit.baskets.source import Source
from toolkit.common.errors import ToolkitError, warn
from toolkit.db import types
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, commas, literal
from toolkit.db.templates import render


@dataclass(frozen=True)
class Vocabulary:
    """The numbering of items and segments."""

    dictionary: Sql  # (id, segment_id, item, key, target); ids run from 1
    ids: int  # one more than the highest
    segments: Sql | None  # (segment_id, segment), under --by; ids run from 0
    segment_count: int
    targeted: bool = False
    excluded: tuple[str, ...] = ()  # the items' own texts, whatever they were called


@dataclass(frozen=True)
class RowCounts:
    rows: int
    null_tids: int
    null_items: int

    def require_baskets(self) -> None:
        if self.rows == self.null_tids + self.null_items:
            cause = "no row has both a tid and an item" if self.rows else "it has no rows"
            raise ToolkitError(f"The source has no baskets: {cause}. Check the feed, --table and --where.")


@dataclass(frozen=True)
class Lines:
    """A source in numbers."""

    table: Sql  # (basket, id, item), with repeats; id 0 is no item
    vocabulary: Vocabulary
    counts: RowCounts
    span: int  # basket numbers are below this
    numbers: Sql | None  # (basket, tid_1, ...); None where a basket's number is its tid minus `lowest`
    lowest: int
    segment_sizes: list[int] | None  # under --by; a segment's baskets then have consecutive numbers
    counted_by: Sql  # the query of `counts`


def encode(
    db: Database,
    source: Source,
    targets: Sequence[str] = (),
    excluded: Sequence[str] = (),
    known: Vocabulary | None = None,
    ordered: bool = False,
    names: Sql | None = None,
) -> Lines:
    """Number the baskets and the items.

    With `known`, items and segments keep the ids of an earlier run, and new ones are passed over. With `ordered`,
    baskets are numbered in the order of their keys, so that what a seed picks does not depend on the threads.
    `names` is a table of (item, label), by which the targets and the excluded items may be called too.
    """
    columns, keys = db.columns(source.rows), source.keys
    segmented = "segment" in columns
    # A script cannot rely on the range of the keys, or on every row having an item.
    integer_key = len(keys) == 1 and not segmented and columns["tid_1"].id in types.INTEGERS and db.script is None
    counted_by = render("baskets/row_counts", rows=source.rows, keys=keys, integer_key=integer_key)
    *figures, lowest, highest = db.row(counted_by)
    counts = RowCounts(*figures)
    if known:
        known = _in_types_of(db, source.rows, known)
        segments = known.segments
    else:
        counts.require_baskets()
        segments = (
            db.scratch("segments", render("baskets/segments", rows=source.rows, keys=keys)) if segmented else None
        )
    keyed = db.scratch("keyed", render("baskets/keyed", rows=source.rows, keys=keys, segments=segments), "VIEW")
    vocabulary = known or _new_vocabulary(db, keyed, names or keyed, segments, targets, excluded)

    keys = [Sql("segment_id"), *keys] if segmented else keys
    numbers = sizes = None
    if lowest is not None and highest - lowest < min(2 * counts.rows + 2**16, 2**31 - 1):
        span = highest - lowest + 1
    else:
        numbers = db.scratch("numbers", render("baskets/numbers", keyed=keyed, keys=keys, ordered=ordered or segmented))
        span = db.count(numbers)
    if segmented:
        found = dict(db.rows(render("baskets/sizes", numbers=numbers)))
        sizes = [found.get(segment, 0) for segment in range(vocabulary.segment_count)]
    lines = render(
        "baskets/lines",
        keyed=keyed,
        keys=keys,
        dictionary=vocabulary.dictionary,
        numbers=numbers,
        lowest=literal(lowest),
        segmented=segmented,
        gaps=bool(counts.null_items or excluded or known or db.script),  # an inner join is much the faster
    )
    return Lines(db.scratch("lines", lines, "VIEW"), vocabulary, counts, span, numbers, lowest or 0, sizes, counted_by)


def _in_types_of(db: Database, rows: Sql, known: Vocabulary) -> Vocabulary:
    """An earlier run's numbering, for the items and segments as these rows have them: 7.0 or '7' for its 7."""

    def matched(table: Sql, column: str, carried: str) -> Sql:
        kinds = [str(db.columns(one)[column]) for one in (table, rows)]
        if kinds[0] == kinds[1]:
            return table
        known_text, given_text = (types.plain_text(Sql(column), kind) for kind in kinds)
        values = {"known_text": known_text, "given_text": given_text, "column": Sql(column), "carried": Sql(carried)}
        return db.scratch("matched", render("baskets/matched", known=table, rows=rows, **values))

    segments = known.segments and matched(known.segments, "segment", "segment_id")
    return replace(
        known, dictionary=matched(known.dictionary, "item", "id, segment_id, key, target"), segments=segments
    )


def _new_vocabulary(
    db: Database, keyed: Sql, names: Sql, segments: Sql | None, targets: Sequence[str], excluded: Sequence[str]
) -> Vocabulary:
    aimed_at, left_out = require_items(db, names, targets, "--target"), find_items(db, names, excluded)
    for name in excluded:
        if name not in left_out:
            warn(f"--exclude changes nothing: {no_such_item(db, names, name)}")
    query = render(
        "baskets/dictionary",
        keyed=keyed,
        segmented=bool(segments),
        targets=commas(map(literal, aimed_at.values())),
        excluded=commas(map(literal, left_out.values())),
    )
    dictionary = db.scratch("dictionary", query)
    segment_count = db.count(segments) if segments else 1
    return Vocabulary(
        dictionary, db.count(dictionary) + 1, segments, segment_count, bool(targets), (*left_out.values(),)
    )
