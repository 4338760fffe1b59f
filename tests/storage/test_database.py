"""Living in the user's database: their connection, their tables, their other clients."""

import ast
import contextlib
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from support import ALL, PAIR_VIEWS, VIEWS, as_dict, make_db, old_python, one, parse, rounded, short

import toolkit

pytestmark = pytest.mark.many_cases

BASKETS = parse("abc x30; ab x10; bc; Ad x20; d; e")


@pytest.fixture
def path(tmp_path):
    return make_db(tmp_path / "sales.duckdb", BASKETS)


@pytest.fixture
def connection(path):
    with duckdb.connect(path) as opened:
        yield opened


def state(connection):
    return (
        connection.execute("SELECT name, value FROM duckdb_settings() ORDER BY name ASC").fetchall(),
        connection.execute("SELECT table_name FROM information_schema.tables WHERE table_catalog = 'temp'").fetchall(),
        sorted(connection.execute("FROM baskets").fetchall()),
    )


def everything(result):
    partnered = one(result.run.limit(1))["partners"] > 0
    return {view: rounded(getattr(result, view)) for view in VIEWS[:-2] + PAIR_VIEWS * partnered}


@pytest.mark.parametrize("algorithm", ALL)
def test_joins_an_open_transaction(connection, algorithm):
    connection.execute("SET memory_limit = '3GiB'; BEGIN; INSERT INTO baskets VALUES (99, 'z')")
    before = state(connection)
    result = toolkit.mine(db=connection, min_count=1, algorithm=algorithm, threads=1, memory_limit="2GB")
    assert short(result.itemsets)["z"] == 1
    assert result.summary()["top_rules"]
    assert len(result.recommend(table="baskets")) > 0
    assert len(result.evaluate("baskets")) == len(result.rules)
    with pytest.raises(toolkit.TooManyItemsets):
        toolkit.mine(db=connection, min_count=1, algorithm=algorithm, max_itemsets=2)
    result.close()
    assert state(connection) == before
    connection.execute("ROLLBACK")
    with pytest.raises(toolkit.ToolkitError, match="no results in schema mined"):
        toolkit.open(connection)


@pytest.mark.parametrize("algorithm", ["apriori", "pcy", "fpgrowth", "toivonen"])
@pytest.mark.parametrize("options", [{"min_count": 2}, {"top": 4, "by": "half", "partners": 2}])
def test_odd_settings_change_nothing(connection, algorithm, options):
    query = "SELECT *, CASE WHEN tid % 2 = 0 THEN 'x' ELSE 'X' END AS half FROM main.baskets"
    expected = everything(toolkit.mine(query=query, db=connection, **options))
    connection.execute("""
        SET default_order = 'DESC'; SET default_null_order = 'NULLS_FIRST'; SET default_collation = 'nocase';
        SET integer_division = true; SET preserve_insertion_order = false; SET ieee_floating_point_ops = false;
        SET arrow_large_buffer_size = true; SET arrow_output_version = '1.5'; SET arrow_output_list_view = true;
        SET python_enable_replacements = false; CREATE SCHEMA elsewhere; SET search_path = 'elsewhere'""")
    result = toolkit.mine(query=query, db=connection, algorithm=algorithm, schema="odd", **options)
    assert everything(result) == expected
    assert len(result.evaluate(query=query).filter("confidence_before = confidence_after")) == len(result.rules)


@pytest.mark.parametrize("algorithm", ["apriori", "fpgrowth"])
def test_temp_tables_with_our_names(connection, algorithm):
    expected = everything(toolkit.mine(db=connection, min_count=2, schema="plain"))
    names = [*VIEWS, "toolkit_rows", "toolkit_lines", "toolkit_level_2", "toolkit_found", "toolkit_item_counts"]
    for name in names:
        connection.execute(f"CREATE TEMP TABLE {name} AS SELECT 42 AS theirs")
    assert everything(toolkit.mine(db=connection, min_count=2, algorithm=algorithm)) == expected
    assert all(connection.execute(f"FROM {name}").fetchall() == [(42,)] for name in names)
    connection.execute("CREATE TEMP TABLE _toolkit_itemsets AS SELECT 42")
    with pytest.raises(toolkit.ToolkitError, match="your temporary _toolkit_itemsets"):
        toolkit.mine(db=connection)


def test_users_own_objects_survive(connection):
    toolkit.mine(db=connection, min_count=2)
    connection.execute("CREATE TABLE mined.notes AS SELECT 1; CREATE VIEW mined.mine AS FROM mined.itemsets")
    toolkit.mine(db=connection, min_count=41, keep="closed")
    assert connection.execute("SELECT label FROM mined.mine, mined.notes").fetchall() == [("{b}",)]
    connection.execute("DROP VIEW mined.rules; CREATE VIEW mined.rules AS SELECT 'theirs'")
    with pytest.raises(toolkit.ToolkitError, match="your own rules"):
        toolkit.mine(db=connection)
    connection.execute("DROP VIEW mined.rules")
    assert len(toolkit.mine(db=connection, min_count=40).rules) == 2


def test_a_failed_run_leaves_the_earlier_results(connection):
    result = toolkit.mine(db=connection, min_count=2)
    before = everything(result), state(connection)
    with pytest.raises(toolkit.ToolkitError, match="Could not convert"):
        toolkit.mine(db=connection, where="CAST(item AS INTEGER) > 0")

    def interrupt(progress):
        if progress.step.startswith("storing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        toolkit.mine(db=connection, min_count=30, algorithm="fpgrowth", progress=interrupt)
    assert (everything(result), state(connection)) == before


def test_a_newer_format_is_refused_by_name(connection):
    assert one(toolkit.mine(db=connection).run)["format_version"] == 2
    connection.execute("UPDATE mined._toolkit_run SET format_version = 7")
    for attempt in (toolkit.open, lambda db: toolkit.mine(db=db)):
        with pytest.raises(toolkit.ToolkitError, match=r"format version 7.*Upgrade"):
            attempt(connection)


@pytest.mark.parametrize(
    ("options", "refused"),
    [
        ({"keep": "closed"}, ["rules", "rule_measures", "rule_quality", "best_rules", "negative_border"]),
        ({"keep": "maximal"}, ["closed_itemsets", "rules"]),
        ({"target": "a"}, ["negative_border", "avoided_pairs"]),
    ],
)
def test_views_that_cannot_be_right_say_so(connection, options, refused):
    toolkit.mine(db=connection, min_count=2, **options)
    for view in refused:
        for query in ("SELECT count(*) FROM {}", "FROM {} WHERE label = 'x'", "SELECT label FROM {} LIMIT 1"):
            with pytest.raises(duckdb.Error, match="Mine again"):
                connection.execute(query.format(f"mined.{view}")).fetchall()


@pytest.mark.parametrize("options", [{}, {"by": "half", "target": "b"}, {"keep": "closed"}])
def test_the_stored_views_are_those_of_the_library(connection, options):
    result = toolkit.mine(db=connection, query="SELECT *, tid % 2 AS half FROM baskets", **options)
    for view in VIEWS + PAIR_VIEWS:
        with contextlib.suppress(toolkit.ToolkitError):  # refused, as tested above
            assert rounded(getattr(result, view)) == rounded(connection.table(f"mined.{view}"))


def test_every_view_and_column_has_a_comment(connection):
    toolkit.mine(db=connection, query="SELECT *, 1 AS store FROM baskets", by="store")
    bare = """
        SELECT view_name FROM duckdb_views() WHERE schema_name = 'mined' AND comment IS NULL
        UNION SELECT table_name FROM duckdb_columns() WHERE schema_name = 'mined' AND comment IS NULL"""
    assert not {name for (name,) in connection.execute(bare).fetchall()} & set(VIEWS + PAIR_VIEWS)


@pytest.mark.parametrize("options", [{}, {"algorithm": "pcy", "min_count": 2, "target": "c"}])
def test_the_shown_sql_repeats_the_run(path, tmp_path, options):
    copy = shutil.copy(path, tmp_path / "copy.duckdb")
    with toolkit.mine(db=path, show_sql=True, **options) as result:
        expected = as_dict(result.itemsets), len(result.rules)
    with duckdb.connect(copy) as plain:
        for _ in range(2):
            plain.execute(result.sql)
            assert (as_dict(plain.table("mined.itemsets")), len(plain.table("mined.rules"))) == expected


def test_a_file_called_mined(tmp_path):
    with toolkit.mine(db=make_db(tmp_path / "mined.duckdb", BASKETS), min_count=40) as result:
        assert result.summary()["sql_schema"] == "mined.mined"
        assert result.connection.execute("SELECT count(*) FROM mined.mined.rules").fetchall() == [(2,)]
        assert one(result.recommend(["a"]))["item"] == "b"


def test_export_and_import_database(connection, tmp_path):
    expected = everything(toolkit.mine(db=connection))
    connection.execute(f"EXPORT DATABASE '{tmp_path / 'dump'}'")
    imported = duckdb.connect().execute(f"IMPORT DATABASE '{tmp_path / 'dump'}'")
    assert everything(toolkit.open(imported)) == expected
    assert everything(toolkit.mine(db=imported)) == expected


@pytest.mark.slow
def test_fifty_runs_do_not_grow_the_file(path):
    sizes = []
    for run in range(50):
        toolkit.mine([list(range(14))] * 2, db=path, min_count=1 + run % 2, algorithm="fpgrowth").close()
        sizes.append(path.stat().st_size)
    assert max(sizes[25:]) <= max(sizes[:25]) < 20_000_000


_READ_EVERY_VIEW = """
import duckdb, sys
def rounded(row):
    return repr([f"{round(value, 7):.7g}" if isinstance(value, float) else value for value in row])
def read(connection, schema):
    connection.execute("SET enable_progress_bar = false")  # it would print among the rows
    return [sorted(map(rounded, connection.execute(f"FROM {schema}.{view}").fetchall())) for view in sys.argv[2:]]
schemas = ["mined", "stores", "edges", "billions"]
with duckdb.connect(sys.argv[1], read_only=True) as connection:
    renamed = [read(connection, schema) for schema in schemas]
attached = duckdb.connect().execute(f"ATTACH '{sys.argv[1]}' AS other (READ_ONLY)")
assert [read(attached, f"other.{schema}") for schema in schemas] == renamed
print(repr((duckdb.__version__, renamed)))
"""


@pytest.mark.slow
def test_duckdb_1_4_reads_every_view(tmp_path):
    with toolkit.demo(tmp_path / "made.duckdb") as result:
        connection = result.connection
        toolkit.mine(db=connection, by="store", schema="stores")
        toolkit.mine(parse("zab x3; za; zc"), db=connection, min_count=1, partners=2, schema="edges")
        toolkit.mine(BASKETS, db=connection, min_count=1, partners=2, schema="billions")
        connection.execute("UPDATE billions._toolkit_run SET baskets = baskets * 100000000")
        connection.execute("UPDATE billions._toolkit_itemsets SET count = count * 100000000")
    renamed = (tmp_path / "made.duckdb").rename(tmp_path / "renamed.duckdb")
    (old, in_old), (_, in_new) = (
        ast.literal_eval(
            subprocess.check_output([python, "-c", _READ_EVERY_VIEW, renamed, *VIEWS, *PAIR_VIEWS], text=True)
        )
        for python in (old_python(), sys.executable)
    )
    assert old.startswith("1.4")
    assert in_old[:3] == in_new[:3]
    assert [len(rows) for rows in in_old[3]] == [len(rows) for rows in in_new[3]]
    assert all(in_old[0][:-1])
    assert "'nan'" not in str(in_old + in_new).lower()


def test_settings_come_back_after_a_failure_aborts_the_callers_transaction(connection):
    before = state(connection)
    connection.execute("BEGIN")
    with pytest.raises(toolkit.ToolkitError, match="Could not convert"):
        toolkit.mine(db=connection, where="CAST(item AS INTEGER) > 0", threads=1, memory_limit="1GB")
    connection.execute("ROLLBACK")
    assert state(connection) == before


@pytest.mark.parametrize("second", [{"threads": 1, "memory_limit": "1GB"}, {"threads": 3, "memory_limit": "2GB"}])
def test_settings_come_back_after_overlapping_calls(connection, second):
    elsewhere = duckdb.connect(config={"threads": 5})
    before, inside, may_end = state(connection), threading.Semaphore(0), [threading.Event() for _ in range(3)]

    def run(db, number, **resources):
        def pause(progress):
            if progress.step.startswith("read"):
                inside.release()
                assert may_end[number].wait(60)

        toolkit.mine(BASKETS, db=db.cursor(), schema=f"run_{number}", progress=pause, **resources)

    with ThreadPoolExecutor(3) as pool:
        calls = []
        for db, resources in (
            (connection, {"threads": 1, "memory_limit": "1GB"}),
            (elsewhere, second),
            (connection, second),
        ):
            calls.append(pool.submit(run, db, len(calls), **resources))
            assert inside.acquire(timeout=60)
        for event, call in zip(may_end, calls, strict=True):  # the first in is the first out
            event.set()
            call.result()
    assert state(connection) == before
    assert elsewhere.sql("SELECT current_setting('threads')").fetchall() == [(5,)]


@pytest.mark.parametrize("earlier_run", [False, True])
@pytest.mark.parametrize("query", ["SELECT '_toolkit_' AS note", "SELECT ' AS _toolkit_owns_this_view' AS note"])
def test_a_users_view_is_theirs_whatever_its_text(connection, earlier_run, query):
    if earlier_run:
        toolkit.mine(db=connection)
    connection.execute(f"CREATE SCHEMA IF NOT EXISTS mined; CREATE OR REPLACE VIEW mined.items AS {query}")
    with pytest.raises(toolkit.ToolkitError, match="your own items"):
        toolkit.mine(db=connection)
    assert connection.table("mined.items").columns == ["note"]


def test_a_qualified_name_is_not_shadowed_by_a_temporary_table():
    connection = duckdb.connect()
    connection.execute("CREATE TABLE baskets AS SELECT 1 AS tid, 'kept' AS item")
    connection.execute("CREATE TEMP TABLE Baskets AS SELECT 1 AS tid, 'temporary' AS item")
    for name, item in ("memory.main.baskets", "kept"), ("BASKETS", "temporary"):
        assert one(toolkit.mine(name, db=connection, min_count=1).items)["item"] == item


@pytest.mark.parametrize(
    "edit", ["UPDATE baskets SET item = 'rum' WHERE tid = 5", "ALTER TABLE baskets ADD price DOUBLE"]
)
def test_the_demo_keeps_an_edited_demo(edit):
    connection = toolkit.demo().connection
    edited = connection.execute(f"{edit}; FROM baskets").fetchall()
    with pytest.raises(toolkit.ToolkitError, match="your own baskets"):
        toolkit.demo(connection)
    assert connection.execute("FROM baskets").fetchall() == edited
