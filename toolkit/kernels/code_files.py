"""Keeps compiled kernels on disk, in place of Numba's own cache.

That one trusts its files, so a damaged one crashes every later run; and it ignores a folder that is read-only.
Here a file is a checksum and then one kernel's machine code. One that fails the check is compiled again.
"""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import llvmlite
import numba
from numba.core import caching, compiler, serialize

from toolkit.kernels import cache


class CodeFiles(caching.NullCache):
    """The files of one kernel: one for each signature, processor and version of Numba."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            content = self._path(sig, target_context.codegen()).read_bytes()
        except OSError:
            return None
        if len(content) <= 4 or content[:4] != _checksum(content[4:]):
            return None
        target_context.refresh()
        return compiler.CompileResult._rebuild(target_context, *pickle.loads(content[4:]))

    def save_overload(self, sig: Any, compiled: Any) -> None:
        path, code = self._path(sig, compiled.codegen), serialize.dumps(compiled._reduce())
        draft = path.with_suffix(f".{uuid4().hex}")
        with suppress(OSError):  # nowhere to write: each process compiles
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(_checksum(code) + code)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def _path(self, signature: Any, generator: Any) -> Path:
        build = f"{signature} {generator.magic_tuple()} {numba.__version__} {llvmlite.__version__}"
        return cache.folder() / f"{self._name}.{hashlib.sha256(build.encode()).hexdigest()[:16]}.kernel"


def _checksum(code: bytes) -> bytes:
    return zlib.crc32(code).to_bytes(4)
