"""On the executors: a partition's rows encoded, and read back as baskets of item ids.

A partition numbers its own items. So it can be made before the items of the whole are known, and the source
need not give the same rows twice.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from toolkit.common.errors import ToolkitError
from toolkit.kernels import grouping
from toolkit.kernels.rows import Rows, concatenate
from toolkit.kernels.runtime import Array
from toolkit.miners.in_memory import arrow
from toolkit.miners.spark import transport

SUMS = ["lines", "count", "baskets"]


class Mark(NamedTuple):
    """By this a partition that Spark lost and made again is known to be the same."""

    baskets: int
    digest: int  # the sum of its rows' hashes


class Tally(NamedTuple):
    # A row is an item (of a segment), NULL included: its `lines`, its `count` of baskets, and some of the
    # `baskets`, each of which is put down to one of its items.
    entries: Any
    marks: dict[int, Mark]  # by partition


class Partition(NamedTuple):
    tally: Tally
    baskets: Rows  # item i is entry i - 1


def encode_rows(keys: list[str], most_rows: int, batches: transport.Batches) -> Iterator[Any]:
    """From rows of (hash, keys, item, maybe segment), with each basket whole, to an encoded partition."""
    held: list[Any] = []
    rows = digest = 0
    for batch in batches:
        digest += int(arrow.to_numpy(batch["hash"]).sum())
        ones = arrow.to_arrow(np.ones(len(batch), np.int64))
        held.append(pa.table(batch.drop_columns("hash").append_column("lines", ones)))
        rows += len(batch)
        if rows > most_rows:  # a skewed key, such as a default tid, brings mostly repeats
            held = [_summed(pa.concat_tables(held), ["lines"])]
            rows = len(held[0])
            most_rows = max(most_rows, 2 * rows)
    if rows:
        entries, baskets = _grouped(pa.concat_tables(held), keys)
        held.clear()
        mark = Mark(baskets.size, digest % 2**64)
        yield from transport.packed(Partition(Tally(entries, {transport.partition(): mark}), baskets))


def _grouped(table: Any, keys: list[str]) -> tuple[Any, Rows]:
    segment = [name for name in table.column_names if name == "segment"]
    basket_of, baskets = _numbered(table.select([*segment, *keys]))
    entry_of, size = _numbered(table.select([*segment, "item"]))
    example, lines = np.empty(size, np.int64), np.zeros(size, np.int64)
    at = 0
    for weights in table["lines"].chunks:
        entries = entry_of[at : at + len(weights)]
        example[entries] = np.arange(at, at + len(weights))
        np.add.at(lines, entries, arrow.to_numpy(weights))
        at += len(weights)
    rows = grouping.group([(basket_of, entry_of + 1)], baskets, size + 1)
    sums = lines, rows.frequencies(size + 1)[1:], np.bincount(rows.firsts() - 1, minlength=size)
    labels = table.select([*segment, "item"]).take(example)
    return pa.table([*labels.columns, *sums], [*labels.column_names, *SUMS]), rows


def _numbered(table: Any) -> tuple[Array, int]:
    """For each row a number that equal rows share, from 0 in order of appearance; and how many there are."""
    first, *others = table.columns
    numbers, size = _numbered_column(first)
    for column in others:
        more, kinds = _numbered_column(column)
        numbers, size = _numbered_column(pa.chunked_array([numbers.astype(np.int64) * kinds + more]))
    return numbers, size


def _numbered_column(column: Any) -> tuple[Array, int]:
    chunks = column.dictionary_encode("encode").chunks  # they share one dictionary
    return np.concatenate([arrow.to_numpy(chunk.indices) for chunk in chunks]), len(chunks[-1].dictionary)


def _summed(table: Any, sums: list[str]) -> Any:
    """Rows that differ only in these columns, as one."""
    labels = table.drop_columns(sums).column_names
    totals = table.group_by(labels, use_threads=False).aggregate([(name, "sum") for name in sums])
    renamed = totals.rename_columns({f"{name}_sum": name for name in sums})
    return renamed.select(table.column_names).cast(table.schema)


def tally(partitions: Iterator[Partition]) -> Tally | None:
    return transport.merged(both, (partition.tally for partition in partitions))


def both(one: Tally, other: Tally) -> Tally:
    return Tally(_summed(pa.concat_tables([one.entries, other.entries]), SUMS), one.marks | other.marks)


class Share(NamedTuple):
    """What was found in some of the baskets."""

    baskets: int
    value: Any


def joined(merge: transport.Merge, one: Share, other: Share) -> Share:
    return Share(one.baskets + other.baskets, merge(one.value, other.value))


@dataclass(frozen=True)
class PartitionReader:
    """Reads partitions in the numbering of the whole."""

    labels: Any  # the entries of the whole, without their sums
    ids: Array  # by entry; 0 is no item
    marks: dict[int, Mark]

    def run(self, step: Callable[[Rows], Any], items: Array, partitions: Iterator[Partition]) -> Share | None:
        """A task: `step` on the partitions as one chunk, of the flagged items alone."""
        parts = [self._baskets(partition, items) for partition in partitions]
        if not parts:
            return None
        chunk = concatenate(parts) if len(parts) > 1 else parts[0]
        parts.clear()
        return Share(chunk.size, step(chunk))

    def _baskets(self, partition: Partition, wanted: Array) -> Rows:
        if not partition.tally.marks.items() <= self.marks.items():
            raise changed_source()
        entries, _ = _numbered(pa.concat_tables([self.labels, partition.tally.entries.drop_columns(SUMS)]))
        ids = np.concatenate([[0], self.ids[entries[len(self.labels) :]]]).astype(np.int32)
        starts, items = partition.baskets.only(wanted[ids] & (ids > 0))
        return Rows(starts, ids[items])


def changed_source() -> ToolkitError:
    return ToolkitError(
        "Spark lost some baskets, and the source gave other rows when it was read again. "
        "Write the source to files, and mine those."
    )
