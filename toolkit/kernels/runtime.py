"""How kernels are compiled and run: decorators, machine instructions, and interruptible threads."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from toolkit.kernels.code_files import CodeFiles

Array = NDArray[Any]
T = TypeVar("T")

# An unsigned index spares a hot loop Numba's test for negative ones, which also blocks vectorising.
ix: Any = np.uint64

# The slots of the array through which the threads of one search talk to each other.
STOP, NEXT_ROOT, FOUND = 0, 1, 2


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls. It releases the GIL, and its machine code is kept on disk."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = CodeFiles(function)
    return compiled


def inner(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call. It cannot allocate, and so counts no references.

    Its sums of floats may be taken in any order, which lets them use vector instructions.
    """
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(error_model="numpy", fastmath={"reassoc"}, **options)(function)
    resolve = compiled.get_call_template  # Numba would compile it again for each constant that it is given
    compiled.get_call_template = lambda args, keywords: resolve(tuple(map(types.unliteral, args)), keywords)
    return compiled


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.gep(context.make_array(signature.args[0])(context, builder, args[0]).data, [args[1]])


def _popcount(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _fetch_add(typing: Any, array: Any, index: Any, amount: Any) -> Any:
    """Add to an int64 cell atomically, and return what it held."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw("add", _address(context, builder, signature, args), args[2], "monotonic")

    return types.int64(array, types.int64, types.int64), build


def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start loading a cell into the cache. Any index is safe."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        cell = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [cell, *map(cgutils.int32_t, (0, 3, 1))])

    return types.void(array, types.int64), build


popcount: Any = intrinsic(_popcount)
fetch_add: Any = intrinsic(_fetch_add)
prefetch: Any = intrinsic(_prefetch)


class Workers:
    """Runs kernels on other threads, so that the caller's stays free for Ctrl-C and progress."""

    def __init__(self, threads: int, report: Callable[[float], None] | None = None) -> None:
        self.threads = threads
        self._report = report

    def each(self, task: Callable[[int], T], parts: int, waiting: Callable[[], object] = lambda: None) -> list[T]:
        """`task(part)` for every part at once."""
        results: list[Any] = [None] * parts
        failures: list[BaseException] = []

        def work(part: int) -> None:
            try:
                results[part] = task(part)
            except BaseException as error:
                failures.append(error)

        workers = [threading.Thread(target=work, args=(part,), daemon=True) for part in range(parts)]
        for worker in workers:
            worker.start()
        for worker in workers:
            while worker.is_alive():
                worker.join(0.1)
                waiting()
        if failures:
            raise failures[0]
        return results

    def one(self, function: Callable[..., T], *args: object) -> T:
        return self.each(lambda _: function(*args), 1)[0]

    def search(self, task: Callable[[Array], T], roots: int, alone: bool = False) -> list[T]:
        """`task(status)` on every thread. They take roots through `status`, which also tells them to stop."""
        status = np.zeros(3, np.int64)
        try:
            return self.each(
                lambda _: task(status),
                1 if alone else max(1, min(self.threads, roots)),
                lambda: self._report and self._report(min(1.0, status[NEXT_ROOT] / max(roots, 1))),
            )
        finally:
            status[STOP] = 1
