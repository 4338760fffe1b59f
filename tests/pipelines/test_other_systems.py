"""The manual's page on pipelines, with a real Postgres server, SQLite and dbt."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
from support import ROOT

import toolkit

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs" / "pipelines.md").read_text(encoding="utf-8")
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
ORDERS = "(1, 'jam'), (1, '007'), (2, 'jam'), (2, '007'), (3, 'tea, \"green\"')"


def block(section, language, number=0):
    text = PAGE.partition(f"## {section}\n")[2].partition("\n## ")[0]
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)[number]


def require(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("TOOLKIT_NO_SKIPS") else pytest.skip)(f"this needs {what}")


def shell(script, folder, **environment):
    return subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=ENVIRONMENT | environment, capture_output=True, text=True
    )


def test_from_postgres_to_a_dashboard_that_reads_throughout(tmp_path, monkeypatch):
    require(server := os.environ.get("TOOLKIT_POSTGRES"), "TOOLKIT_POSTGRES, the address of a server for tests")
    monkeypatch.chdir(tmp_path)

    def in_postgres(statement):
        subprocess.run(["psql", server, "-qc", statement], check=True)

    def night():
        done = shell(block("From Postgres, every night", "sh"), tmp_path, DATABASE_URL=server)
        return done.returncode, done.stderr

    in_postgres(
        "DROP TABLE IF EXISTS order_lines; "
        f"CREATE TABLE order_lines AS SELECT *, 1 AS quantity FROM (VALUES {ORDERS}) t(order_id, sku)"
    )
    assert night()[0] == 0
    dashboard = {}
    exec(block("From Postgres, every night", "python"), dashboard)
    with duckdb.connect("results.duckdb", read_only=True) as held:
        assert held.sql("SELECT count FROM mined.itemsets WHERE items = ['007', 'jam']").fetchall() == [(2,)]
        in_postgres("INSERT INTO order_lines VALUES (4, 'jam', 1), (4, '007', 1)")
        with subprocess.Popen(
            ["bash", "-ec", block("From Postgres, every night", "sh")], env=ENVIRONMENT | {"DATABASE_URL": server}
        ) as job:
            seen = set()
            while job.poll() is None:
                seen.add(dashboard["top_rules"]()[0][1])
        assert job.returncode == 0 and seen <= {2, 3}
        assert (held.sql("SELECT baskets FROM mined.run").fetchall(), dashboard["top_rules"]()[0][1]) == ([(3,)], 3)
    in_postgres("DROP TABLE order_lines")
    assert night()[0] != 0
    assert dashboard["top_rules"]()[0][1] == 3


def test_from_sqlite(tmp_path):
    require(shutil.which("sqlite3"), "sqlite3")
    with closing(sqlite3.connect(tmp_path / "shop.sqlite")) as shop:
        shop.executescript(f"CREATE TABLE order_lines (order_id, sku); INSERT INTO order_lines VALUES {ORDERS};")
    assert shell(block("From SQLite", "sh"), tmp_path).returncode == 0
    with duckdb.connect(tmp_path / "sales.duckdb") as connection:
        assert [item for (item,) in toolkit.open(connection).items.order("item").project("item").fetchall()] == [
            "007",
            "jam",
            'tea, "green"',
        ]


def test_the_dbt_project(tmp_path):
    require(shutil.which("dbt", path=ENVIRONMENT["PATH"]), "the extra dbt")
    shutil.copytree(ROOT / "examples" / "dbt", tmp_path / "examples" / "dbt")
    for _ in range(2):
        done = shell(block("dbt", "sh"), tmp_path)
        assert done.returncode == 0, done.stdout
    with duckdb.connect(tmp_path / "examples" / "dbt" / "shop.duckdb") as connection:
        assert len(connection.table("basket_rules")) == len(connection.table("mined.rules")) > 0
        assert len(connection.table("suggestions")) > 0


def test_the_script_in_a_plain_client(tmp_path):
    assert shell("toolkit demo\n" + block("With only a DuckDB client", "sh").splitlines()[0], tmp_path).returncode == 0
    with duckdb.connect(tmp_path / "sales.duckdb") as connection:
        connection.execute("INSERT INTO baskets SELECT * REPLACE (tid + 100000 AS tid) FROM baskets")
        [(baskets,)] = connection.sql("SELECT baskets FROM mined.run").fetchall()
        connection.execute((tmp_path / "nightly.sql").read_text(encoding="utf-8"))
        assert connection.sql("SELECT baskets FROM mined.run").fetchall() == [(2 * baskets,)]
