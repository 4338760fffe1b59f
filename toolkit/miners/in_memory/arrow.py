"""Moves flat integer arrays between DuckDB and the kernels, through Arrow and without copying."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from toolkit.db.database import Database, column_of
from toolkit.db.quoting import Sql
from toolkit.kernels.grouping import LineArrays
from toolkit.kernels.rows import CountedSets, Rows, offsets
from toolkit.kernels.runtime import Array

_BATCH = 122_880  # DuckDB's row group: each thread then stores whole ones


def to_numpy(column: Any) -> Array:
    """An Arrow integer array without nulls. Arrow's own conversions would import pandas."""
    kind = np.dtype(f"i{column.type.byte_width}")
    values = np.frombuffer(column.buffers()[1] or b"", kind, len(column), column.offset * kind.itemsize)
    values.flags.writeable = False  # so that kernels are compiled for one kind of array
    return values


def to_arrow(values: Array) -> Any:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def lists(rows: Rows) -> Any:
    return pa.LargeListArray.from_arrays(to_arrow(rows.starts), to_arrow(rows.items))


def fetch_sets(db: Database, sets: Sql) -> Rows:
    """A table's lists `ids`, in whichever layout a connection's settings ask Arrow for."""
    [column] = fetch(db, column_of(sets, Sql("ids")))
    return Rows(offsets(to_numpy(column.value_lengths())), to_numpy(column.flatten()).astype(np.int32))


def lines(batches: Iterable[Any]) -> Iterator[LineArrays]:
    for batch in batches:
        yield to_numpy(batch.column(0)), to_numpy(batch.column(1))


def fetch(db: Database, query: Sql) -> list[Any]:
    """The query's columns, as Arrow arrays."""
    return [column.combine_chunks() for column in db.relation(query).to_arrow_table().columns]


def table(db: Database, stem: str, **columns: Any) -> Sql:
    """Arrow arrays as a table, until the transaction ends."""
    whole = pa.Table.from_arrays(list(columns.values()), list(columns))
    return db.register(stem, pa.Table.from_batches(whole.to_batches(_BATCH), whole.schema))


def batches(db: Database, stem: str, parts: Sequence[Any]) -> Sql:
    """Named tuples of arrays as one table, until the transaction ends."""
    columns = zip(parts[0]._fields, zip(*parts, strict=True), strict=True)
    return table(db, stem, **{name: pa.chunked_array(map(to_arrow, arrays)) for name, arrays in columns})


def matrix_lists(matrix: Array) -> Any:
    """A list for each row of a matrix."""
    return lists(Rows(np.arange(len(matrix) + 1) * matrix.shape[1], matrix.ravel()))


def sets_table(db: Database, sets: CountedSets, keys: Array, segments: Array | None = None) -> Sql:
    """Sets as (segment_id, ids, key, count), and `maximal` if they have such flags."""
    words = pa.Array.from_buffers(pa.binary(16), len(keys), [None, pa.py_buffer(keys)])
    key = pa.ExtensionArray.from_storage(pa.opaque(words.type, "hugeint", "DuckDB"), words)
    columns = {"ids": lists(sets.sets), "key": key, "count": to_arrow(sets.counts)}
    if sets.maximal is not None:
        columns["maximal"] = to_arrow(sets.maximal.view(np.int8))
    columns["segment_id"] = to_arrow(np.zeros(len(keys), np.int32) if segments is None else segments)
    return table(db, "found", **columns)
