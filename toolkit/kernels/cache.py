"""Where the compiled kernels are kept, and how much start-up this process has yet to pay for them."""

import os
import sys
import zlib
from functools import cache
from pathlib import Path

from toolkit.common import cache_files


@cache
def folder() -> Path:
    """Its name covers all the kernels' source, since each holds the code of those that it calls."""
    here = Path(__file__).parent
    build = f"{here} {sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode(errors="replace")
    digest = zlib.crc32(b"".join(path.read_bytes() for path in sorted(here.glob("*.py"))) + build)
    return cache_files.root() / f"{digest:08x}"


def is_loaded() -> bool:
    return f"{__package__}.fpgrowth" in sys.modules


def is_compiled() -> bool:
    return any(folder().glob("fpgrowth.*.kernel"))
