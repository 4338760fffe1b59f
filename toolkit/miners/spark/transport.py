"""Carries Python values through Spark as Arrow batches, cut so small that no row strains a JVM.

A value's parcels share a key, which is the number of the partition that made it.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any

import pyarrow as pa
from pyspark import Broadcast, TaskContext

from toolkit.common.errors import Overflow, ToolkitError

SCHEMA = "key int, start long, length long, data binary"
_ARROW = pa.schema({"key": pa.int32(), "start": pa.int64(), "length": pa.int64(), "data": pa.binary()})
_BYTES = 1 << 20

Batches = Iterable[Any]
Task = Callable[[Iterator[Any]], Any]  # from a partition's values to one value, or to None
Merge = Callable[[Any, Any], Any]


def partition() -> int:
    context = TaskContext.get()
    return context.partitionId() if context else 0


def packed(value: object) -> Iterator[Any]:
    if value is None:
        return
    data, key = pickle.dumps(value, pickle.HIGHEST_PROTOCOL), partition()
    for start in range(0, len(data), _BYTES):
        yield pa.record_batch([[key], [start], [len(data)], [data[start : start + _BYTES]]], schema=_ARROW)


def unpacked(batches: Batches) -> Iterator[Any]:
    """Each value as soon as its last parcel is in. One that is an exception is raised."""
    buffers: dict[int, bytearray] = {}
    missing: dict[int, int] = {}
    for batch in batches:
        for key, start, length, data in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            if key not in buffers:
                buffers[key], missing[key] = bytearray(length), length
            buffers[key][start : start + len(data)] = data
            missing[key] -= len(data)
            if not missing[key]:
                value = pickle.loads(buffers.pop(key))
                if isinstance(value, Exception):
                    raise value
                yield value


def run(task: "Broadcast[Task]", batches: Batches) -> Iterator[Any]:
    """A partition's work. Our own exceptions travel as values, since a retry would only repeat them."""
    try:
        value = task.value(unpacked(batches))
    except (Overflow, ToolkitError) as error:
        value = error
        for _ in batches:  # Spark replaces a worker that leaves input unread
            pass
    return packed(value)


def merged(merge: Merge, values: Iterator[Any]) -> Any:
    first = next(values, None)
    return None if first is None else reduce(merge, values, first)
