"""SON on a Spark cluster of two executor processes, against brute force and against local runs."""

import os
import random
import runpy
import shutil
import signal
import sys
import time
from datetime import date
from importlib.util import find_spec

import duckdb
import oracle
import pytest
from support import DATA, ROOT, as_dict, cli, mine, needs_data, parse, records, refused, rounded, short

import toolkit

if not (find_spec("pyspark") and (shutil.which("java") or os.environ.get("JAVA_HOME"))):
    if os.environ.get("TOOLKIT_NO_SKIPS"):
        pytest.fail("CI must test Spark: install pyspark and Java", pytrace=False)
    pytest.skip("needs pyspark and Java", allow_module_level=True)

from pyspark import TaskContext
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from toolkit.db import quoting
from toolkit.miners.spark import cluster
from toolkit.miners.spark.where import for_spark

pytestmark = pytest.mark.slow

MASTER = "local-cluster[2,1,1024]"
RUN = "baskets, min_count, source_rows, null_tids, null_items, repeats, exact"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    scratch, on_interrupt = tmp_path_factory.mktemp("spark"), signal.getsignal(signal.SIGINT)
    options = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.default.parallelism": "2",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.warehouse.dir": str(scratch / "warehouse"),
        # The tests are short, and a JVM's optimising compiler would only compete with them.
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with SparkSession.builder.master(MASTER).config(map=options).getOrCreate() as session:
            signal.signal(signal.SIGINT, on_interrupt)  # Spark's own would cancel the jobs for us
            yield session


@pytest.fixture(autouse=True)
def leaves_spark_as_it_was(spark):
    before = spark.conf.getAll
    yield
    assert spark.conf.getAll == before
    assert not spark.sparkContext.getJobTags()
    assert spark.sparkContext._jsc.getPersistentRDDs().isEmpty()


@pytest.fixture
def parquet(tmp_path):
    def write(query):
        path = str(tmp_path / "lines.parquet")
        duckdb.sql(query).write_parquet(path)
        return path

    return write


def lines(spark, baskets):
    rows = [(tid, item) for tid, basket in enumerate(baskets) for item in basket or [None]]
    random.Random(0).shuffle(rows)
    return spark.createDataFrame(duckdb.sql(f"FROM (VALUES {text_of(rows)}) AS lines(tid, item)").to_arrow_table())


def text_of(rows):
    return ", ".join(f"({quoting.commas(map(quoting.literal, row))})" for row in rows)


def contents(result, views):
    relations = {view: getattr(result, view) for view in views} | {"run": result.run.project(RUN)}
    return {view: (rows.types, rounded(rows)) for view, rows in relations.items()}


def assert_as_local(spark, path, views=("items", "itemsets", "rules"), chunks=None, **options):
    expected = contents(mine(duckdb.read_parquet(path), **options), views)
    result = mine(spark.read.parquet(path), chunks=chunks, **options)
    assert contents(result, views) == expected
    assert len(result.itemsets)
    return result


def chunks_mined(result):
    return len(result.passes.filter("step LIKE 'pass 1%'"))


# Synthetic: shuffled, with a tid that has a fifth of the rows, a long basket, NULLs, repeats and a NULL store.
SKEWED = """
    SELECT
        CASE WHEN range % 97 > 0 THEN if(range % 5 = 0, 0, range // 8) END AS tid,
        CASE WHEN range % 89 > 0 THEN 'i' || floor(40 * ((hash(range) % 1000) / 1000) ** 3)::INT END AS item,
        ['north', 'south', NULL][1 + range // 8 % 3] AS store,
        range % 2 AS till
    FROM range(24000) ORDER BY hash(range, 1)
"""


@pytest.mark.parametrize("seed, options", [(3, {"min_count": 4}), (7, {"top": 12, "max_size": 3})])
def test_against_brute_force(spark, seed, options):
    baskets = oracle.random_baskets(seed)
    min_count = options.get("min_count") or oracle.top_count(baskets, 12, 3)
    result = mine(lines(spark, baskets), chunks=2, seed=seed, **options)
    assert as_dict(result.itemsets) == oracle.frequent(baskets, min_count, options.get("max_size"))
    assert result.run.project("baskets, min_count, algorithm").fetchall() == [(len(baskets), min_count, "son")]
    assert chunks_mined(result) == 2


def test_skewed_and_shuffled(spark, parquet, monkeypatch):
    monkeypatch.setattr(cluster, "_FAN_IN", 2)  # five results then take two levels of merging
    views = ("items", "itemsets", "closed_itemsets", "maximal_itemsets", "negative_border", "rule_quality")
    assert_as_local(spark, parquet(SKEWED), views, chunks=5, min_support="2%", exclude="i1")


def test_segments_targets_and_composite_keys(spark, parquet):
    options = {"tid": ["tid", "till"], "by": "store", "target": "i2", "where": "item IS DISTINCT FROM 'i3'"}
    assert_as_local(spark, parquet(SKEWED), chunks=2, top=20, **options)


def test_lists_of_dates_with_the_default_threshold(spark, parquet):
    path = parquet(
        "SELECT [DATE '2020-01-10' - n::INT for n in days] AS item "
        "FROM (VALUES ([1, 2, 2]), ([2, NULL, 1]), ([]), (NULL), ([3, 1])) AS baskets(days)"
    )
    result = assert_as_local(spark, path)
    assert as_dict(result.itemsets)[date(2020, 1, 8), date(2020, 1, 9)] == 2
    assert chunks_mined(result) == 1


def test_zero_and_nan_are_one_item_each(spark):
    rows = "(1, 0.0D), (1, double('nan')), (2, -0.0D), (2, -double('nan'))"
    result = mine(spark.sql(f"SELECT * FROM VALUES {rows} AS lines(tid, item)"), min_count=2)
    assert sorted(result.itemsets.project("label, count").fetchall()) == [("{0.0, nan}", 2), ("{0.0}", 2), ("{nan}", 2)]


def test_no_baskets(spark):
    with pytest.raises(toolkit.ToolkitError, match="The source has no baskets"):
        mine(spark.sql("SELECT CAST(NULL AS INT) AS tid, 1.5 AS item"))


@pytest.mark.parametrize("chunks", [None, 2])
def test_the_default_threshold_stops_above_the_ties(spark, chunks):
    result = mine(lines(spark, [list(range(30))] * 8 + [[0, 1]]), chunks=chunks)
    assert as_dict(result.itemsets) == {(0,): 9, (1,): 9, (0, 1): 9}


def test_csv_with_line_breaks_and_ragged_rows(spark, tmp_path):
    (path := tmp_path / "lines.csv").write_text('tid,item,note\n1,a,"two\n2,b,lines"\n1,"c\nd",\n')
    assert as_dict(mine(str(path), spark=MASTER, min_count=1).itemsets) == oracle.frequent([["a", "c\nd"]], 1)
    for ragged in ("2,b", "2,b,x,y"):
        path.write_text(f"tid,item,note\n1,a,x\n{ragged}\n")
        with pytest.raises(toolkit.ToolkitError, match="too few or too many"):
            mine(str(path), spark=MASTER, min_count=1)


def test_partitions_follow_the_memory_of_a_task(spark, parquet, monkeypatch):
    assert cluster.Cluster(spark).task_memory() == 2**30 - 250_000_000
    monkeypatch.setattr(cluster.Cluster, "task_memory", lambda self: 500_000)
    result = assert_as_local(spark, parquet(SKEWED), min_count=20)  # too low a count to be split by choice
    assert chunks_mined(result) == 2
    with pytest.raises(toolkit.TooManyItemsets, match="candidates") as refusal:
        mine(spark.read.parquet(parquet(SKEWED)), min_count=2)  # the long basket at a count of 1
    assert refusal.value.min_count > 2


def test_small_chunks_are_merged(spark):
    baskets = [list(range(30)), *([n, n + 1] for n in range(0, 30, 2))]
    result = mine(lines(spark, baskets), min_count=2, chunks=4)
    assert chunks_mined(result) < 4
    assert as_dict(result.itemsets) == {part: 2 for pair in baskets[1:] for part in oracle.subsets(pair)}


def test_too_many_itemsets(spark):
    frame = lines(spark, parse("abcdefghijkl; ab"))
    with refused(toolkit.TooManyItemsets, match=r"more than 100 itemsets\. --min-count 2 fits"):
        mine(frame, min_count=1, max_itemsets=100)
    closed = mine(frame, min_count=1, max_itemsets=100, keep="closed")
    assert short(closed.itemsets) == {"abcdefghijkl": 1, "ab": 2}


def test_a_retried_task_counts_once(spark, tmp_path, monkeypatch):
    fold, folds = cluster.Cluster.fold, []

    def flaky_fold(self, frame, count, task, merge=None):
        witness = tmp_path / f"failed {len(folds)}"
        folds.append(witness)

        def fail_after_output(batches):
            yield from batches
            if (TaskContext.get().partitionId(), TaskContext.get().attemptNumber()) == (0, 0):
                witness.touch()
                raise OSError("a fault made by the test")

        mapped = type(frame).mapInArrow
        with monkeypatch.context() as patch:
            patch.setattr(
                type(frame),
                "mapInArrow",
                lambda self, work, schema: mapped(self, lambda batches: fail_after_output(work(batches)), schema),
            )
            return fold(self, frame, count, task, merge)

    monkeypatch.setattr(cluster.Cluster, "fold", flaky_fold)
    baskets = oracle.random_baskets(3)
    assert as_dict(mine(lines(spark, baskets), min_count=4, chunks=2).itemsets) == oracle.frequent(baskets, 4)
    assert [witness.exists() for witness in folds] == [True] * 4  # the items, two passes, and the size profile


def test_a_source_that_never_repeats_itself(spark, monkeypatch):
    draw = F.expr("java_method('java.util.UUID', 'randomUUID')")
    frame = spark.range(400, numPartitions=2).select(F.col("id").alias("tid"), F.substring(draw, 1, 1).alias("digit"))
    frame = frame.select("tid", F.array("digit", F.lit("always")).alias("item"))
    found = as_dict(mine(frame, min_count=1, chunks=2).itemsets)
    digits = {items[0]: count for items, count in found.items() if len(items) == 1 and items != ("always",)}
    assert sum(digits.values()) == found["always",] == 400
    assert all(found[oracle.union([digit, "always"])] == count for digit, count in digits.items())

    monkeypatch.setattr(type(frame), "persist", lambda self, level: self)  # as if the executors were lost
    with pytest.raises(toolkit.ToolkitError, match="the source gave other rows"):
        mine(frame, min_count=1, chunks=2)


def test_ctrl_c_cancels_the_jobs(spark, tmp_path):
    driver = os.getpid()

    def interrupt(batches):
        os.kill(driver, signal.SIGINT)
        time.sleep(600)
        yield from batches

    with pytest.raises(KeyboardInterrupt):
        mine(spark.range(1, numPartitions=1).mapInArrow(interrupt, "tid long, item long"), db=tmp_path / "new.duckdb")
    assert not (tmp_path / "new.duckdb").exists()
    assert spark.range(2, numPartitions=2).rdd.barrier().mapPartitions(iter).count() == 2  # needs both executors


def test_where_means_what_it_does_in_duckdb(spark, parquet):
    path = parquet(
        r"""FROM (VALUES
            (1, 'it''s', 0.1::FLOAT, DATE '2020-01-31'), (2, 'a\b', 3.7, '2020-02-01'), (3, '${env:HOME}', NULL, NULL),
            (-7, 'A_b', -0.1, '2021-12-01'), (5, NULL, 4, '2020-02-03'), (6, 'ßİΣ', 1.1, NULL)
        ) AS source(n, "the name", price, day) SELECT *, n::DECIMAL(5, 2) AS cost"""
    )
    conditions = [
        *("n / 2 = 1.5 OR n % 2 = -1", "n NOT IN (1, NULL) OR n BETWEEN 2 AND 3", "price = 0.1", "price <= 3.7"),
        *("price IN (-0.1, 4)", "coalesce(price, 9) > 5 -- or none", "day >= DATE '2020-01-31' + INTERVAL 1 DAY"),
        *("price * 3 = 0.3", "price + 0.1 > 1.2", "price / 3 * 3 = price", "coalesce(price, 0.1) = 0.1"),
        *("cost / 3 * 3 = cost", "cost / 3 > 0.33333333", "cost * 0.1 = 0.3", "CASE price WHEN 0.1 THEN true END"),
        *(f"{case}(\"the name\") = {case}('ßİΣ')" for case in ("upper", "lower")),
        *("upper(\"the name\") = 'SSİΣ'", "lower(\"the name\") = 'ßi\u03c3'", "\"the name\" ILIKE '_i\u03c3'"),
        "year(day) = 2020 AND extract(month FROM day) = 2",
        *(f'"the name" {test}' for test in ("= 'it''s'", "= '${env:HOME}'", r"LIKE 'a\_'", "NOT ILIKE 'a%'")),
    ]
    tests = [
        F.expr(for_spark(condition, duckdb.read_parquet(path).limit(0).to_arrow_table())) for condition in conditions
    ]
    expected = duckdb.sql(f"SELECT {', '.join(text + chr(10) for text in conditions)} FROM '{path}'").fetchall()
    assert [tuple(row) for row in spark.read.parquet(path).select(tests).collect()] == expected


@pytest.mark.parametrize(
    "options, message",
    [
        ({"item": "sku"}, "no column 'sku'. Give --item one of: tid, item, pair"),
        ({"item": "pair"}, "--item takes text.*not struct"),
        ({"where": "price > 1"}, "--where does not fit the source.*`price`.*Its columns are: tid, item, pair"),
        ({"where": "tid > 0 AND raise_error('x')"}, "cannot be carried to Spark"),
        ({"where": "item::DATE > '2020-01-01'"}, r"Spark failed: .*CAST_INVALID_INPUT"),
        ({"target": "bred"}, "no item is called 'bred'. The nearest are: 'bread'"),
        ({"spark": "yarn"}, "belongs to a SparkSession on local-cluster"),
        ({"algorithm": "apriori"}, "--algorithm apriori does not apply to Spark"),
    ],
)
def test_errors_are_short(spark, options, message):
    with refused(toolkit.ToolkitError, match=message) as error:
        mine(spark.sql("SELECT id AS tid, if(id = 0, 'bread', '') AS item, (1, 2) AS pair FROM range(1)"), **options)
    assert str(error.value).count("\n") <= 1


def test_a_failing_task_names_its_cause(spark):
    def missing(batches):
        import not_on_the_executors  # noqa: F401

    with pytest.raises(toolkit.ToolkitError, match=r"^Spark failed: ModuleNotFoundError: .*\nInstall basket-toolkit"):
        mine(spark.range(1, numPartitions=1).mapInArrow(missing, "tid long, item long"))


def test_tables_and_csv_files(spark, tmp_path):
    with refused(toolkit.ToolkitError, match=r"`baskets` cannot be found.*\nGive --table"):
        mine(spark=MASTER)
    with refused(toolkit.ToolkitError, match=r"Path does not exist.*\nGive --table"):
        mine(str(tmp_path / "absent"), spark=MASTER)
    (tmp_path / "lines.csv").write_text("tid,item,stars\n7,10,4.5\n7,9,4\n007,9,5\n007,10,1\n")
    result = mine(str(tmp_path / "lines.csv"), spark=MASTER, min_count=1, where="stars >= 4")
    assert as_dict(result.itemsets) == {(9,): 2, (10,): 1, (9, 10): 1}


def test_the_command(parquet, tmp_path):
    path = parquet("FROM (VALUES (1, 'a'), (1, 'b'), (2, 'a'), (2, 'b'), (3, 'a')) AS lines(tid, item)")
    done = cli("mine", "--spark", "local[1]", "--table", path, "--db", "new.duckdb", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "")
    with toolkit.open(tmp_path / "new.duckdb") as result:
        assert short(result.itemsets) == {"a": 3, "b": 2, "ab": 2}
        assert records(result.run)[0]["source"] == path
    assert {file.name for file in tmp_path.iterdir()} == {"lines.parquet", "new.duckdb"}


def test_the_movielens_example(spark, tmp_path, capsys):
    (tmp_path / "movies.csv").write_text('movieId,title,genres\n1,"Up, ""Again""",\n2,Down,\n3,Aside,\n')
    stars = [(1, 1, 5), (1, 2, 4), (2, 1, 4), (2, 2, 4.5), (3, 3, 5), (3, 1, 2), (4, 3, 4)]
    ratings = "".join(f"{user},{movie},{rating},0\n" for user, movie, rating in stars)
    (tmp_path / "ratings.csv").write_text(f"userId,movieId,rating,timestamp\n{ratings}")
    show_films = runpy.run_path(str(ROOT / "examples" / "movielens_spark.py"))["show_films"]
    show_films(spark, str(tmp_path), str(tmp_path / "films.duckdb"), top=10)
    assert capsys.readouterr().out == 'Down + Up, "Again": 2 people, lift 2.0\n'


@needs_data
def test_retail(spark, parquet):
    path = parquet(
        "SELECT tid, unnest(string_split(trim(line), ' '))::INT AS item FROM (SELECT row_number() OVER () AS tid, line "
        f"FROM read_csv('{DATA}/bench/retail.dat', header = false, columns = {{line: VARCHAR}}))"
    )
    assert len(assert_as_local(spark, path, min_count=88).itemsets) == 7_712


@needs_data
def test_movielens(spark, parquet):
    path = parquet(f"FROM '{DATA}/movielens/ratings.csv'")
    result = assert_as_local(spark, path, chunks=2, tid="userId", item="movieId", where="rating >= 4", min_count=40)
    assert len(result.itemsets) == 7_555
