"""Where the compiled kernels are kept, and how much start-up this process has yet to pay for them."""

import os
import sys
import zlib
from functools import cache
from pathlib import Path


@cache
def folder() -> Path:
    """A per-user folder, so a read-only install is cached too.

    Its name covers all the kernels' source, since each holds the code of those that it calls.
    """
    here = Path(__file__).parent
    build = f"{here} {sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode(errors="replace")
    digest = zlib.crc32(b"".join(path.read_bytes() for path in sorted(here.glob("*.py"))) + build)
    root = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.expanduser(root), "basket-toolkit", f"{digest:08x}")  # noqa: PTH111 (never raises)


def is_loaded() -> bool:
    return f"{__package__}.fpgrowth" in sys.modules


def is_compiled() -> bool:
    return any(folder().glob("fpgrowth.*.kernel"))
