"""One-hot frames and matrices, as a list of items for each row. Time and memory follow the entries that are set."""

import sys
from collections.abc import Collection, Iterator, Sized
from typing import Any

from toolkit.common.errors import UsageError
from toolkit.db.catalog import find_column

_UNSET = ("False", "0", "0.0", "nan", "None", "<NA>")


def as_baskets(data: Any, item_column: str, kept: Collection[str]) -> Any:
    """An Arrow table with the `kept` columns and a list `item_column`; None if the data is not one-hot."""
    if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data):
        matrix = data.tocsr()
        is_set = matrix.data > 0
        return _table(_before(is_set)[matrix.indptr], matrix.indices[is_set], None, {}, item_column)
    if "numpy" in sys.modules and isinstance(data, sys.modules["numpy"].ndarray):
        is_matrix = data.ndim == 2 and (data.dtype.kind in "biuf" or _are_truths(data[:1].tolist()))
        names, columns = (range(data.shape[1]), iter(data.T)) if is_matrix else ((), iter(()))
        return _of_columns(len(data), list(names), columns, {}, item_column)
    if isinstance(data, list) and _are_truths(data):
        import numpy as np

        return as_baskets(np.array(data), item_column, kept)
    names = _column_names(data)
    if not names or find_column(item_column, map(str, names)):
        return None
    texts = list(map(str, names))
    others = {found: data[names[texts.index(found)]] for one in kept if (found := find_column(one, texts))}
    columns = (column for name, column in zip(texts, _columns(data), strict=True) if name not in others)
    return _of_columns(len(data), [name for name in names if str(name) not in others], columns, others, item_column)


def _are_truths(rows: list[Any]) -> bool:
    """Whether rows are equally long lists of True and False."""
    is_row = (isinstance(row, list) and len(row) == len(rows[0]) > 1 and set(map(type, row)) == {bool} for row in rows)
    return bool(rows) and all(is_row)


def _column_names(data: Any) -> list[Any]:
    """Those of a pandas or Polars frame or an Arrow table."""
    if not isinstance(data, Sized) or not (type(data).__name__ in ("DataFrame", "Table") or hasattr(data, "iloc")):
        return []
    return list(data.column_names if hasattr(data, "column_names") else getattr(data, "columns", ()))


def _columns(frame: Any) -> Iterator[Any]:
    if hasattr(frame, "iloc"):
        return (column.array for _, column in frame.items())
    return iter(frame.get_columns() if hasattr(frame, "get_columns") else frame.columns)


def _set_rows(column: Any) -> Any:
    """The rows in which a column is 1 or true; None if it has any other value but 0, false or a missing one."""
    import numpy as np

    is_sparse = hasattr(column, "sp_index") and str(column.fill_value) in _UNSET
    values = np.asarray(column.sp_values if is_sparse else column)
    if values.dtype == object:
        marks = {value: str(value) in ("True", "1", "1.0") for value in set(map(_hashable, values))}
        if not all(is_set or str(value) in _UNSET for value, is_set in marks.items()) or str in set(map(type, marks)):
            return None
        values = np.array([marks.get(value, False) for value in values], bool)
    if values.dtype.kind not in "biuf":
        return None
    rows = np.flatnonzero(values == 1)
    if len(rows) < np.count_nonzero(values) - np.count_nonzero(values != values):
        return None
    return (column.sp_index.to_int_index().indices[rows] if is_sparse else rows).astype(np.int64)


def _hashable(value: Any) -> Any:
    return value if value.__hash__ else "a list"


def _of_columns(size: int, names: list[Any], columns: Iterator[Any], others: dict[str, Any], item_column: str) -> Any:
    import numpy as np

    by_column = []
    for column in columns:
        if (rows := _set_rows(column)) is None:
            if hasattr(column, "sp_index"):
                raise UsageError("A sparse frame must hold only 0 and 1, or true and false. Give frame > 0.")
            return None
        by_column.append(rows)
    if len(by_column) < 2:
        return None
    rows = np.concatenate(by_column)
    items = np.repeat(np.arange(len(names), dtype=np.int32), list(map(len, by_column)))[np.argsort(rows, kind="stable")]
    return _table(_before(np.bincount(rows, minlength=size)), items, names, others, item_column)


def _before(counts: Any) -> Any:
    """For each place, and the end, the sum of the counts before it."""
    import numpy as np

    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


def _table(starts: Any, columns: Any, names: list[Any] | None, others: dict[str, Any], item_column: str) -> Any:
    """Items are the columns' names, or with none their numbers from 0."""
    import numpy as np
    import pyarrow as pa

    items = pa.array(columns)
    if names is not None:
        are_numbers = all(isinstance(name, int | np.integer) for name in names)
        items = (pa.array(names) if are_numbers else pa.array(map(str, names), pa.large_string())).take(items)
    return pa.table(others | {item_column: pa.LargeListArray.from_arrays(starts, items)})
