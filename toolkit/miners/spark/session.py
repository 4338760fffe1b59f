"""Borrows or starts a SparkSession, and turns Spark's failures into plain errors."""

import logging
import os
import re
import shutil
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark import SparkContext
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger
from pyspark.sql import DataFrame, SparkSession

from toolkit.common.errors import ToolkitError, UsageError, first_line
from toolkit.common.progress import Log

_LOGGERS = ("DataFrameQueryContextLogger", "SQLQueryContextLogger")  # they print what is raised anyway
_NAMED_CAUSE = r"\[(?!FAILED_READ_FILE.NO_HINT)[A-Z_.]+\]"
_MASTERS = "--spark takes a master such as local[4], spark://host:7077 or yarn."
_FIXES = {
    "No module named|PYTHON_VERSION_MISMATCH|Cannot run program": (
        "Install basket-toolkit[spark] on the executors, and point PYSPARK_PYTHON at that Python."
    ),
    "maxResultSize": "Raise spark.driver.maxResultSize, or the threshold.",
    "MemoryError|Java heap space|exited unexpectedly|ExecutorLostFailure": (
        "If memory ran out, raise the threshold, or spark.executor.memory and spark.driver.memory."
    ),
    "MALFORMED_(CSV_)?RECORD|Unescaped quote": "A row has too few or too many values, or a stray quote. Mend that row.",
    "PATH_NOT_FOUND|TABLE_OR_VIEW_NOT_FOUND|UNABLE_TO_INFER_SCHEMA|CANNOT_READ_FILE_FOOTER": (
        "Give --table a Spark table, or the path of Parquet, ORC, CSV or JSON files."
    ),
    "JAVA_GATEWAY_EXITED": "Check that Java is version 17 or later, and Spark's own message above.",
    "[Mm]aster": f"Check that the master is up. {_MASTERS}",
}


@contextmanager
def opened(frame: DataFrame | None, master: str, log: Log) -> Iterator[SparkSession]:
    """The frame's SparkSession, else the one that is running, else a new one that is stopped afterwards."""
    with _plain_errors():
        if spark := frame.sparkSession if frame is not None else _running():
            if spark.sparkContext.master != master:
                raise UsageError(
                    f"This process has a SparkSession on {spark.sparkContext.master}. "
                    "Give --spark that master, or stop it first."
                )
            yield spark
            return
        with log.step("start Spark") as entry:
            spark, entry.detail = _started(master), master
        try:
            yield spark
        finally:
            spark.stop()


def _running() -> SparkSession | None:
    return SparkSession.builder.getOrCreate() if SparkContext._active_spark_context else None


def _started(master: str) -> SparkSession:
    if not master.startswith(("local", "spark", "yarn", "k8s")):
        raise UsageError(f"{master!r} is no Spark master. {_MASTERS}")
    if not os.environ.get("JAVA_HOME") and not shutil.which("java"):
        raise ToolkitError("Spark needs Java 17 or later. Install it, or set JAVA_HOME.")
    local = master.startswith("local")
    options = {"spark.ui.showConsoleProgress": "false", "spark.log.level": "OFF"}
    if local:
        options |= {"spark.ui.enabled": "false"}
        options |= dict.fromkeys(["spark.driver.host", "spark.driver.bindAddress"], "127.0.0.1")
    on_interrupt = signal.getsignal(signal.SIGINT)
    try:
        spark = SparkSession.builder.master(master).appName("toolkit").config(map=dict(options)).getOrCreate()
    finally:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, on_interrupt)  # Spark's own handler would outlive the SparkSession
    if local and "PYSPARK_PYTHON" not in os.environ:
        spark.sparkContext.pythonExec = sys.executable
    return spark


@contextmanager
def _plain_errors() -> Iterator[None]:
    def mute(record: logging.LogRecord) -> bool:
        return record.name not in _LOGGERS and "py4j" not in record.pathname  # py4j logs a Ctrl-C to the root

    loggers = [logging.getLogger(), *map(PySparkLogger.getLogger, _LOGGERS)]
    for logger in loggers:
        logger.addFilter(mute)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")  # none is used
            yield
    except (PySparkException, Py4JError) as error:
        cause = cause_of(error)
        fixes = (fix for sign, fix in _FIXES.items() if re.search(sign, cause))
        fix = next(fixes, "Check that Spark can read the source by itself; the executors' logs say more.")
        raise ToolkitError(f"Spark failed: {cause}\n{fix}") from error
    finally:
        for logger in loggers:
            logger.removeFilter(mute)


def cause_of(error: Exception) -> str:
    """The one line of a Spark error that says what went wrong: a task's Python error, or the root cause."""
    text = str(error)
    if raised := re.findall(r'^  File ".*\n(?: .*\n)*(\w.*)', text, re.M):
        text = raised[-1]
    elif isinstance(error, Py4JJavaError):
        causes = re.findall(r"^(?:Caused by)?: (.*)", text, re.M)
        text = next((cause for cause in causes if re.search(_NAMED_CAUSE, cause)), (causes or [text])[-1])
    line = re.sub(r"^(?:[a-z]\w*\.)+| SQLSTATE: .*", "", first_line(Exception(text)))
    return line if len(line) <= 300 else line[:297] + "..."
