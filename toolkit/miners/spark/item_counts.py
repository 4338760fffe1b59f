"""On the driver: numbers the items that the executors found, and sums their counts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from toolkit.baskets.encode import RowCounts, Vocabulary, encode
from toolkit.baskets.source import SourceOptions, open_source
from toolkit.db.database import Database
from toolkit.db.templates import render
from toolkit.kernels.runtime import Array
from toolkit.miners.in_memory import arrow
from toolkit.miners.settings import Settings
from toolkit.miners.spark import partitions


class NumberedItems(NamedTuple):
    vocabulary: Vocabulary
    frequencies: Array  # by item id
    sizes: list[int]  # the baskets of each segment
    row_counts: RowCounts
    reader: partitions.PartitionReader


def numbered(db: Database, tally: partitions.Tally, keyless_rows: int, settings: Settings) -> NumberedItems:
    """Every entry goes through the local encoder as a basket of one line, and so gets the id of a local run."""
    entries = tally.entries
    stand_ins = entries.append_column("tid", arrow.to_arrow(np.arange(len(entries))))
    source = open_source(db, stand_ins, SourceOptions(by=settings.by and "segment"))
    encoded = encode(db, source, settings.target, settings.exclude)
    query = render("miners/spark/entries", lines=encoded.table, numbers=encoded.numbers, segmented=bool(settings.by))
    ids, segments = map(arrow.to_numpy, arrow.fetch(db, query))

    def totals(column: str, groups: Array, length: int) -> Array:
        sums = np.zeros(length, np.int64)
        np.add.at(sums, groups, entries[column].to_numpy())
        return sums

    vocabulary = encoded.vocabulary
    lines, frequencies = totals("lines", ids, vocabulary.ids), totals("count", ids, vocabulary.ids)
    frequencies[0] = 0
    weights = arrow.table(db, "weights", id=arrow.to_arrow(np.arange(len(lines))), lines=arrow.to_arrow(lines))
    dictionary = render("miners/spark/dictionary", dictionary=vocabulary.dictionary, weights=weights)
    null_items = int(entries["lines"].filter(entries["item"].is_null()).to_numpy().sum())
    return NumberedItems(
        replace(vocabulary, dictionary=db.scratch("dictionary", dictionary)),
        frequencies,
        totals("baskets", segments, vocabulary.segment_count).tolist(),
        RowCounts(int(lines.sum()) + keyless_rows, keyless_rows, null_items),
        partitions.PartitionReader(entries.drop_columns(partitions.SUMS), ids, tally.marks),
    )
