"""Frames, relations and lists of baskets, as tables that DuckDB can read without changing a value."""

import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from itertools import accumulate, chain
from typing import Any
from uuid import UUID

import duckdb

from toolkit.baskets import one_hot
from toolkit.common.errors import UsageError
from toolkit.common.options import as_text
from toolkit.db.database import Database, Relation, retyped
from toolkit.db.quoting import Sql


def registered(db: Database, data: Any, item_column: str, named: Collection[str] = ()) -> Sql:
    """The data as a table, until the transaction ends. In a one-hot frame, the `named` columns are no items."""
    if isinstance(data, Relation):
        try:
            return db.register("source", data)
        except duckdb.InvalidInputException:  # it belongs to another connection
            return Sql(f"(SELECT {retyped(data)} FROM {db.register('source', data.to_arrow_reader())})")
    if (baskets := one_hot.as_baskets(data, item_column, named)) is not None:
        data = baskets
    elif "pandas" in sys.modules and isinstance(data, sys.modules["pandas"].DataFrame):
        data = _exactly_typed(data)
    elif not any(hasattr(type(data), mark) for mark in ("columns", "schema")):
        data = _basket_lists(data, item_column)
    return db.register("source", data)


def _exactly_typed(frame: Any) -> Any:
    """A pandas frame, with its columns of Python objects typed by all their values. DuckDB goes by a thousand."""
    import pyarrow as pa

    columns = [column for _, column in frame.items()]
    if not any(map(_holds_objects, columns)):
        return frame
    return pa.table(list(map(_arrow_column, columns)), [str(name) for name in frame.columns])


def _holds_objects(column: Any) -> bool:
    """Whether a column holds Python objects other than text."""
    values = column.cat.categories if column.dtype == "category" else column
    return values.dtype == object and sys.modules["pandas"].api.types.infer_dtype(values) not in ("string", "empty")


def _arrow_column(column: Any) -> Any:
    import pyarrow as pa

    if not _holds_objects(column):
        with suppress(pa.ArrowException):
            return pa.array(column)
    values = column.astype(object).where(column.notna(), None).tolist()
    if any(_is_collection(value) for value in values if value is not None):
        lists = [[] if value is None else list(value) if _is_collection(value) else [value] for value in values]
        return _list_array(lists, _values_or_text(list(chain.from_iterable(lists))))
    return _values_or_text(values)


def _values_or_text(values: list[Any]) -> Any:
    """The values in their common type. If they have none, as 7 and "007" do not, each as text."""
    import pyarrow as pa

    try:
        return _typed(values)
    except UsageError:
        is_missing = sys.modules["pandas"].isna
        return pa.array([None if is_missing(value) is True else as_text(value) for value in values], pa.string())


def _typed(values: list[Any]) -> Any:
    """An Arrow array of the values, which must have a type in common that alters none."""
    import pyarrow as pa

    kinds = set(map(type, values))
    if kinds - {type(None)} == {UUID}:  # which only recent versions of Arrow recognise
        return pa.array([value and value.bytes for value in values], pa.uuid())
    try:
        array = pa.array(values, from_pandas=True)  # NaN pads a frame's rows
    except (pa.ArrowException, OverflowError, TypeError) as error:
        raise UsageError(f"The items must all have one type, such as text or integer: {error}") from None
    if (bool in kinds and array.type != pa.bool_()) or (date in kinds and any(issubclass(k, datetime) for k in kinds)):
        raise UsageError("The items must all have one type, such as text or integer.")  # Arrow would merge them
    return array.cast(pa.string()) if array.type == pa.null() else array


def _basket_lists(baskets: Any, item_column: str) -> object:
    import pyarrow as pa

    def listed(value: Any) -> list[Any]:
        if not _is_collection(value):
            raise UsageError(
                "The source must be a table name, a relation, a data frame, an Arrow table, or a list of "
                f"baskets that are each a list of items; found {type(value).__name__}."
            )
        return list(value)

    contents = [[] if basket is None else listed(basket) for basket in listed(baskets)]
    return pa.table({item_column: _list_array(contents, _typed(list(chain.from_iterable(contents))))})


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _list_array(lists: list[list[Any]], elements: Any) -> Any:
    import pyarrow as pa

    return pa.LargeListArray.from_arrays(pa.array(accumulate(map(len, lists), initial=0), pa.int64()), elements)
