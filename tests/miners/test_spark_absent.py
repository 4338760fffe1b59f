"""What holds of the Spark extra with no Spark at hand."""

import subprocess
import sys
from importlib.machinery import ModuleSpec
from types import SimpleNamespace

import pyarrow as pa
import pytest
from support import mine, refused

import toolkit
from toolkit.miners.spark.where import for_spark


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_a_local_run_does_not_import_spark():
    assert python("import sys, toolkit; toolkit.mine([[1, 2]]); print('pyspark' in sys.modules)") == "False\n"


def test_asking_for_spark_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pyspark", None)
    with refused(toolkit.ToolkitError, match=r'pip install "\.\[spark\]"'):
        mine("lines.parquet", spark="local", db=tmp_path / "new.duckdb")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "option, value",
    [
        *[("query", "SELECT 1"), ("threads", 2), ("memory_limit", "1GB"), ("show_sql", True), ("algorithm", "pcy")],
        *[("buckets", 8), ("partners", 5), ("sample_fraction", 0.5), ("no_verify", True)],
    ],
)
def test_an_option_that_does_not_apply_is_named(option, value):
    with refused(toolkit.UsageError, match=f"--{option.replace('_', '-')}.* does not apply"):
        mine(spark="local", **{option: value})


def test_local_data_is_not_sent_to_spark():
    with refused(toolkit.UsageError, match=r"--spark mines a path.*not a list"):
        mine([["a"]], spark="local")


@pytest.mark.parametrize(
    "where",
    ["price::INT = 3", "dayofweek(day) = 0", "tid IN (SELECT 1)", "tags[1] = 'a'", "price || '' = '1'", "wide * 2 > 1"],
)
def test_where_that_would_mean_something_else(where):
    with refused(toolkit.UsageError, match=r"--where: .* cannot be carried to Spark"):
        for_spark(where, pa.schema({"price": pa.float32(), "wide": pa.decimal128(38, 18)}).empty_table())


def test_an_older_spark_is_named(monkeypatch):
    monkeypatch.setitem(
        sys.modules, "pyspark", SimpleNamespace(__version__="3.5.1", __spec__=ModuleSpec("pyspark", None))
    )
    with pytest.raises(toolkit.ToolkitError, match=r"needs Spark 4\.1 or later, and this is 3\.5\.1"):
        mine("lines.parquet", spark="local")
