"""SON on Spark: a second way from a source to a `Mined`. Importing this package does not import pyspark.

The driver runs `session`, `source`, `cluster`, `census` and `passes`. The executors run `pieces`, `parcels`
and the steps of `algorithms.son`.
"""

import re
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from toolkit.database import Database
from toolkit.errors import ToolkitError, UsageError
from toolkit.job import Log
from toolkit.settings import Settings, flag
from toolkit.store import Mined

_REFUSED = {
    "query": "Give --table and --where, or pass spark.sql(...) to toolkit.mine.",
    "threads": "Drop it, and set spark.executor.cores.",
    "memory_limit": "Drop it, and set spark.executor.memory or spark.executor.memoryOverhead.",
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


def mined(db: Database, data: Any, settings: Settings, log: Log) -> Mined:
    """`data` is a Spark DataFrame, a path, the name of a Spark table, or None for the table `baskets`."""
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
    from toolkit.spark import census, passes, session, source
    from toolkit.spark.cluster import Cluster

    with session.opened(data if is_frame(data) else None, str(settings.spark), log) as spark:
        cluster = Cluster(spark)
        lines = source.open_lines(cluster, data, settings)
        with census.taken(db, cluster, lines, settings, log) as spread:
            found = passes.run(spread)
    return Mined(lines.description, None, spread.job.baskets.survey, spread.job.baskets.vocabulary, found)


def _check_version() -> None:
    import pyspark

    if tuple(map(int, re.findall(r"\d+", pyspark.__version__)[:2])) < (4, 1):
        raise ToolkitError(
            f"Mining on Spark needs Spark 4.1 or later, and this is {pyspark.__version__}. "
            "Upgrade it, or write the baskets to Parquet and mine those with --query."
        )
