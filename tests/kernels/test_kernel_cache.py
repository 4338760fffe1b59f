"""Compiled kernels on disk: damaged, and read-only."""

import json
import os
import subprocess
import sys
import time

import duckdb
import pytest
from support import cli, without_privileges

pytestmark = pytest.mark.slow


COUNT = """
import numpy as np
from toolkit.kernels import rows
print(rows.Rows(np.array([0, 3]), np.array([1, 1, 2], np.int32)).frequencies(3), len(rows.tally.stats.cache_hits))"""
COMPILED, LOADED = "[0 2 1] 0\n", "[0 2 1] 1\n"


def run(folder, prefix=()):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder)}
    return subprocess.check_output([*prefix, sys.executable, "-c", COUNT], env=environment, text=True)


@pytest.mark.parametrize(
    "damage", [lambda code: b"", lambda code: code[: len(code) // 2], lambda code: code[:999] + bytes(99) + code[1098:]]
)
def test_a_damaged_kernel_is_compiled_again(tmp_path, damage):
    assert run(tmp_path) == COMPILED
    [file] = tmp_path.glob("*/*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(tmp_path), run(tmp_path)] == [COMPILED, LOADED]


def test_a_read_only_cache_is_used(tmp_path):
    run(tmp_path)
    for path in tmp_path.rglob("*"):
        path.chmod(0o555)
    assert run(tmp_path, without_privileges()) == LOADED


def test_a_middling_job_leaves_the_kernels_compiled_for_the_next(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute(
            "CREATE TABLE baskets AS SELECT range // 10 AS tid, hash(range) % 999 AS item FROM range(900000)"
        )

    def algorithm():
        environment = os.environ | {"NUMBA_CACHE_DIR": "cache"}
        done = cli("mine", "--db", "shop.duckdb", "--min-count", 100, "--json", cwd=tmp_path, env=environment)
        return json.loads(done.stdout)["algorithm"]

    assert algorithm() == "apriori"
    deadline = time.monotonic() + 200
    while not any(tmp_path.glob("cache/*/*/lcm._search.*.kernel")) and time.monotonic() < deadline:  # the helper's last
        time.sleep(0.5)
    assert algorithm() == "fpgrowth"


def test_the_helper_compiles_the_search_that_a_job_needs(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-m", "toolkit.cli.compile_kernels", "search"], env=environment, check=True)
    job = """
import toolkit
from toolkit.kernels import fpgrowth
toolkit.mine([[1, 2]], min_count=1, algorithm="fpgrowth")
print(len(fpgrowth._search.stats.cache_hits), len(fpgrowth._search.stats.cache_misses))"""
    assert subprocess.check_output([sys.executable, "-c", job], env=environment, text=True) == "1 0\n"
