"""Compiled kernels on disk: damaged, and read-only."""

import os
import subprocess
import sys

import pytest
from support import without_privileges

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
