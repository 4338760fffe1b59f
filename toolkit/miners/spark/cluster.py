"""What the driver asks of Spark: its resources, jobs that Ctrl-C cancels, and a map with a tree of merges."""

import re
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from pyspark import inheritable_thread_target
from pyspark.sql import DataFrame, SparkSession

from toolkit.miners import memory
from toolkit.miners.spark import transport

T = TypeVar("T")

_WORKER = 250_000_000  # bytes that a Python worker takes before it holds any data
_LEAST_MEMORY = 64_000_000
_FAN_IN = 16  # values that one task merges
_FOR_DRIVER = 2  # values that the driver merges


class Cluster:
    def __init__(self, spark: SparkSession) -> None:
        self.spark, self._context = spark, spark.sparkContext

    @property
    def slots(self) -> int:
        """Tasks that can run at once."""
        return self._context.defaultParallelism

    def task_memory(self) -> int:
        """Bytes that one task may fill with arrays."""
        context: Any = self._context
        conf = context.getConf()

        def size(setting: str, default: str = "0") -> int:
            return context._jvm.org.apache.spark.network.util.JavaUtils.byteStringAsMb(
                conf.get(f"spark.executor.{setting}", default)
            ) * (1 << 20)

        contained = re.match("yarn|k8s", context.master)
        if re.fullmatch(r"local(\[.*)?", context.master):
            allowed = memory.free_memory() // 2
        elif contained:  # Python lives in the container's overhead
            share = float(conf.get("spark.executor.memoryOverheadFactor", "0.1"))
            allowed = max(int(share * size("memory", "1g")), size("minMemoryOverhead", "384m"))
        else:
            allowed = size("memory", "1g")
        executors = max(1, context._jsc.sc().getExecutorMemoryStatus().size() - 1)  # the driver is listed too
        cores = float(conf.get("spark.executor.cores", "1" if contained else str(self.slots / executors)))
        tasks = max(1, int(cores / float(conf.get("spark.task.cpus", "1"))))
        allowed = size("pyspark.memory") or size("memoryOverhead") or allowed
        return max(allowed // tasks - _WORKER, _LEAST_MEMORY)

    def run(self, action: Callable[[], T]) -> T:
        """Call `action` on a thread of its own, so that this one can be interrupted, and cancel its jobs."""
        tag = f"toolkit-{uuid.uuid4()}"

        def tagged() -> T:
            self._context.addJobTag(tag)
            return action()

        inheriting: Any = inheritable_thread_target(self.spark)  # the caller's job group and scheduler pool
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(inheriting(tagged))
            try:
                while not future.done():
                    wait([future], 0.2)
            finally:
                while not future.done():  # an action is a series of jobs, and may be between two
                    self._context.cancelJobsWithTag(tag)
                    wait([future], 0.2)
            return future.result()

    def fold(self, frame: DataFrame, count: int, task: transport.Task, merge: transport.Merge | None = None) -> Any:
        """Broadcast `task`, run it on each partition of parcels, and merge the values, of at most `count`.

        Values are the output of tasks, which Spark takes once however often a task is tried.
        """
        with ExitStack() as broadcasts:

            def mapping(work: transport.Task) -> Any:
                shared = self._context.broadcast(work)
                broadcasts.callback(shared.destroy)
                return partial(transport.run, shared)

            frame = frame.mapInArrow(mapping(task), transport.SCHEMA)
            merging: Any = partial(transport.merged, merge) if merge else None
            while count > _FOR_DRIVER:
                count = -(-count // _FAN_IN)
                frame = regrouped(frame, count).mapInArrow(mapping(merging), transport.SCHEMA)
            values = transport.unpacked(self.run(frame.toArrow).to_batches())
            return merging(values) if merge else next(values, None)


def regrouped(frame: DataFrame, count: int) -> DataFrame:
    """Parcels in `count` partitions, dealt out by key in turn."""
    return frame.repartitionById(count, "key")
