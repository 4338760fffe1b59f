"""Baskets on a Spark cluster, for SON. Importing this package does not import pyspark.

The executors run `partitions`, `transport` and the steps that they are given. The driver runs the rest.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from toolkit.baskets.source import ATTRIBUTES
from toolkit.common.errors import ToolkitError, UsageError
from toolkit.common.options import flag
from toolkit.common.progress import Log
from toolkit.db.database import Database
from toolkit.miners import driver
from toolkit.miners.settings import Settings

_REFUSED = {
    "query": "Give --table and --where, or pass spark.sql(...) to toolkit.mine.",
    "threads": "Drop it, and set spark.executor.cores.",
    "memory_limit": "Drop it, and set spark.executor.memory or spark.executor.memoryOverhead.",
    "partners": "Drop it, or write the baskets to Parquet and mine those with --query.",
    **dict.fromkeys(("join", "on", *ATTRIBUTES), "Write the baskets to Parquet, and mine those with --query."),
    "show_sql": "Drop it: no SQL script can repeat the run.",
}


def is_frame(data: object) -> bool:
    return any(
        kind.__name__ == "DataFrame" and kind.__module__.startswith("pyspark.sql") for kind in type(data).__mro__
    )


def implied(data: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with the `spark` that a Spark DataFrame stands for."""
    if not is_frame(data):
        return dict(options)
    if ".connect." in type(data).__module__:
        raise UsageError("Spark Connect has no broadcast variables. Use a classic SparkSession, as spark-submit gives.")
    master = data.sparkSession.sparkContext.master
    if options.get("spark") not in (None, master):
        raise UsageError(f"The DataFrame belongs to a SparkSession on {master}. Drop spark=.")
    return {**options, "spark": master}


@contextmanager
def mined(db: Database, data: Any, settings: Settings, log: Log) -> Iterator[driver.Run]:
    """The run, of a Spark DataFrame, a path, the name of a Spark table, or None for the table `baskets`."""
    for option, fix in _REFUSED.items():
        if getattr(settings, option):
            raise UsageError(f"{flag(option)} does not apply to Spark. {fix}")
    if not is_frame(data) and not isinstance(data, str | None):
        raise UsageError(
            f"--spark mines a path, a Spark table or a Spark DataFrame, not a {type(data).__name__}. "
            "Drop it to mine on this machine."
        )
    if find_spec("pyspark") is None:
        raise ToolkitError('--spark needs pyspark. In the toolkit\'s folder, run: pip install ".[spark]"')
    _check_version()
    from toolkit.miners.spark import session
    from toolkit.miners.spark.baskets import SparkBaskets
    from toolkit.miners.spark.cluster import Cluster
    from toolkit.miners.spark.source import open_frame

    with session.opened(data if is_frame(data) else None, str(settings.spark), log) as spark:
        cluster = Cluster(spark)
        source = open_frame(cluster, data, settings)
        with SparkBaskets.spread(db, cluster, source, settings, log) as baskets:
            findings = driver.search(baskets, "son", settings, log, settings.max_itemsets)
    yield driver.Run(source.description, None, baskets.row_counts, findings)


def _check_version() -> None:
    import pyspark

    if tuple(map(int, re.findall(r"\d+", pyspark.__version__)[:2])) < (4, 1):
        raise ToolkitError(
            f"Mining on Spark needs Spark 4.1 or later, and this is {pyspark.__version__}. "
            "Upgrade it, or write the baskets to Parquet and mine those with --query."
        )
