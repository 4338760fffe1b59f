"""A second process that compiles kernels into the cache. Numba compiles on one core, and holds the GIL meanwhile.

Only the command line sets `command`: in a program that embeds Python, `sys.executable` may be that program.
"""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from toolkit.common import cache_files
from toolkit.kernels import cache

_SEARCH_MODULES = ("fpgrowth", "output_log")
_GIVEN_UP = 600  # seconds after which a helper is taken to have been killed

command: list[str] | None = None
_searching: list[subprocess.Popen[bytes]] = []


def compile_search() -> None:
    """Compile FP-growth's search, while this process compiles the kernels that come before it."""
    _searching.extend(_start("search"))


def compile_all() -> None:
    """Compile the usual kernels for later runs. The helper outlives this process."""
    _start("all")


def wait_for(module: str) -> None:
    """Let the helper finish, if it is compiling that module's kernels for this process."""
    while module in _SEARCH_MODULES and _searching:
        _searching.pop().wait()


def _start(part: str) -> list[subprocess.Popen[bytes]]:
    """The helper, unless one is at work on that part already, or the cache cannot be written."""
    marker = cache.folder() / f"compiling-{part}"
    if command and not cache.is_compiled():
        with suppress(OSError):
            marker.parent.mkdir(parents=True, exist_ok=True)
            if marker.exists() and time.time() - marker.stat().st_mtime > _GIVEN_UP:
                marker.unlink()
            marker.touch(exist_ok=False)
            quiet, environment = subprocess.DEVNULL, os.environ | {"NUMBA_CACHE_DIR": str(cache_files.root().parent)}
            how: dict[str, Any] = {"cwd": Path(__file__).parents[2], "env": environment, "start_new_session": True}
            return [subprocess.Popen([*command, part], stdin=quiet, stdout=quiet, stderr=quiet, **how)]
    return []
