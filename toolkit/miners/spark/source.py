"""Whatever the user gave as a Spark source, as one DataFrame of (segment, tid_1, ..., item) rows."""

import re
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, SparkSession, types
from pyspark.sql import functions as F

from toolkit.baskets.source import SourceOptions, choose_columns, misfit
from toolkit.common.errors import UsageError
from toolkit.db.catalog import find_column
from toolkit.miners.spark.cluster import Cluster
from toolkit.miners.spark.session import cause_of
from toolkit.miners.spark.where import for_spark

_SUFFIX = re.compile(r"\.(parquet|orc|csv|tsv|json|jsonl|ndjson)(\.(gz|bz2|zst))?/?$", re.I)
_TEXT = (types.StringType, types.BinaryType)
_PLAIN = (
    *_TEXT,
    types.NumericType,
    types.BooleanType,
    types.DateType,
    types.TimestampType,
    types.TimestampNTZType,
)


class Size(NamedTuple):
    rows: int  # with a key
    keyless: int
    bytes: int  # of the rows, in Arrow


class SourceFrame(NamedTuple):
    frame: DataFrame
    keys: list[str]
    description: str

    @property
    def keyless(self) -> Column:
        return reduce(or_, (F.col(key).isNull() for key in self.keys))

    def size(self) -> Size:
        texts = [field.name for field in self.frame.schema if isinstance(field.dataType, _TEXT)]
        lengths = [F.sum(F.octet_length(text)) for text in texts]
        [(rows, keyless, *sums)] = self.frame.agg(F.count("*"), F.count_if(self.keyless), *lengths).collect()
        return Size(rows - keyless, keyless, 8 * len(self.frame.columns) * rows + sum(filter(None, sums)))


def open_frame(cluster: Cluster, data: Any, options: SourceOptions) -> SourceFrame:
    if isinstance(data, DataFrame):
        frame, description = data, "<Spark DataFrame>"
    else:
        description = data or "baskets"
        frame = cluster.run(lambda: _read(cluster.spark, description, options))
    if frame.isStreaming:
        raise UsageError("A streaming DataFrame has no end. Read its table with spark.read instead.")
    if options.where:
        frame = _filtered(frame, options.where)
    chosen = choose_columns(
        {field.name: isinstance(field.dataType, types.ArrayType) for field in frame.schema}, options
    )
    keys, tids = list(map(str, chosen.keys)), list(map(_named, chosen.tids)) or [F.monotonically_increasing_id()]
    columns = {"item": _named(chosen.item)} | dict(zip(keys, tids, strict=True))
    if chosen.segment:
        columns["segment"] = _named(chosen.segment)
    frame = frame.select([value.alias(name) for name, value in columns.items()])
    if chosen.listed:
        frame = frame.withColumn("item", F.explode_outer("item"))
    return SourceFrame(
        frame.select([_comparable(field).alias(field.name) for field in frame.schema]), keys, description
    )


def _named(name: str) -> Column:
    return F.col("`" + name.replace("`", "``") + "`")


def _comparable(field: types.StructField) -> Column:
    """The column, such that values which DuckDB takes for equal have equal bytes."""
    value, kind = F.col(field.name), field.dataType
    if isinstance(kind, types.NullType):
        return value.cast("string")
    if isinstance(kind, types.FloatType | types.DoubleType):
        return F.nanvl(value + F.lit(0).cast(kind), F.lit(float("nan")).cast(kind))  # one zero, one NaN
    if not isinstance(kind, _PLAIN):
        option = {"item": "--item", "segment": "--by"}.get(field.name, "--tid")
        raise UsageError(
            f"On Spark, {option} takes text, numbers, booleans, dates and timestamps, "
            f"not {kind.simpleString()}. Cast the column to one of those."
        )
    return value


def _filtered(frame: DataFrame, where: str) -> DataFrame:
    plain = [_named(field.name) for field in frame.schema if isinstance(field.dataType, _PLAIN)]
    try:
        return frame.where(for_spark(where, frame.select(plain).limit(0).toArrow()))
    except AnalysisException as error:
        raise misfit("--where", cause_of(error), frame.columns) from None


def _read(spark: SparkSession, table: str, options: SourceOptions) -> DataFrame:
    suffix = _SUFFIX.search(table)
    if not suffix and "/" not in table and (not Path(table).exists() or spark.catalog.tableExists(table)):
        return spark.table(table)
    kind = suffix[1].lower() if suffix else "parquet"
    if kind in ("csv", "tsv"):
        return _read_csv(spark, table, "\t" if kind == "tsv" else ",", options)
    return spark.read.load(table, "json" if "json" in kind else kind, mode="FAILFAST")


def _read_csv(spark: SparkSession, path: str, separator: str, options: SourceOptions) -> DataFrame:
    """Keys, items and segments stay text unless all are plain integers, so that 007 is not taken for 7."""
    reader = spark.read.options(header=True, sep=separator, escape='"', mode="FAILFAST", enforceSchema=False)
    # A value may hold a line break. And unless every column is parsed, a row may have too few or too many.
    reader = reader.options(multiLine=True, columnPruning=False, unescapedQuoteHandling="RAISE_ERROR")
    guessed = reader.csv(path, inferSchema=True).schema
    exact = {find_column(name, guessed.names) for name in (*options.tid, options.item, options.by) if name}
    fields = [types.StructField(one.name, types.StringType()) if one.name in exact else one for one in guessed]
    frame = reader.csv(path, schema=types.StructType(fields))
    for field in guessed:
        if field.name in exact and isinstance(field.dataType, types.IntegralType):
            text = _named(field.name)
            if frame.where(~text.eqNullSafe(text.try_cast("long").cast("string"))).isEmpty():
                frame = frame.withColumn(field.name, text.cast("long"))
    return frame
