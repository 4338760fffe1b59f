"""Views that are copied from the cache are those that their script makes."""

import duckdb
import pytest

import toolkit
from toolkit.storage import view_files

BASKETS = [["a", "b"], ["a", "b"], ["b"]]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(view_files, "_contents", {})
    return tmp_path / "cache" / "basket-toolkit" / "views"


def mine(connection, source=BASKETS, **options):
    return toolkit.mine(source, db=connection, min_count=2, algorithm="apriori", **options)


def described(connection, schema):
    return connection.sql(f"""
        SELECT view_name, views.comment, column_name, data_type, columns.comment
        FROM duckdb_views() AS views JOIN duckdb_columns() AS columns ON table_oid = view_oid
        WHERE views.schema_name = '{schema}' ORDER BY view_name, column_index""").fetchall()


def test_a_copy_has_every_column_and_comment_and_leaves_nothing_attached(cache):
    connection = duckdb.connect()
    mine(connection)
    mine(connection, schema="scripted")
    assert described(connection, "mined") == described(connection, "scripted") != []
    assert connection.sql("SHOW DATABASES").fetchall() == [("memory",)]
    assert len(list(cache.iterdir())) == 1


def test_a_damaged_file_is_made_again(cache):
    mine(duckdb.connect())
    [file] = cache.iterdir()
    file.write_bytes(file.read_bytes()[:9999])
    view_files._contents.clear()
    assert len(mine(duckdb.connect()).connection.sql("FROM mined.rules")) == 2
    assert file.stat().st_size > 9999


def test_a_connection_that_is_barred_from_files(cache):
    connection = duckdb.connect(config={"enable_external_access": False})
    connection.execute("CREATE TABLE baskets AS SELECT range // 2 AS tid, range % 2 AS item FROM range(4); BEGIN")
    mine(connection, None)
    assert len(connection.execute("COMMIT").sql("FROM mined.rules")) == 2


def test_the_values_of_an_enum_stay_out_of_the_cache(cache):
    connection = duckdb.connect()
    connection.execute("CREATE TABLE baskets AS SELECT range AS tid, 'secret'::ENUM('secret') AS item FROM range(2)")
    assert len(mine(connection, None).itemsets) == 1
    assert not cache.exists()
