"""Keeps compiled kernels on disk, in place of Numba's own cache.

That one trusts its files, so a damaged one crashes every later run; and it ignores a folder that is read-only.
"""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from toolkit.common import cache_files
from toolkit.kernels import cache, helper


class CodeFiles(caching.NullCache):
    """The files of one kernel: one for each signature, processor and version of Numba."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module, self._function = function.__module__.rpartition(".")[2], function.__name__

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        helper.wait_for(self._module)
        if not (code := cache_files.read(self._path(sig, target_context.codegen()))):
            return None
        rtsys.initialize(target_context)  # all that finished code needs: the compiler's own tables take far longer
        return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, compiled: Any) -> None:
        cache_files.write(self._path(sig, compiled.codegen), serialize.dumps(compiled._reduce()))

    def _path(self, signature: Any, generator: Any) -> Path:
        build = f"{signature} {generator.magic_tuple()} {numba.__version__} {llvmlite.__version__}"
        return (
            cache.folder() / f"{self._module}.{self._function}.{hashlib.sha256(build.encode()).hexdigest()[:16]}.kernel"
        )
