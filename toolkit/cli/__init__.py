"""The `toolkit` command, and its one error boundary."""

import gc
import io
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from toolkit.common.temporary import remove_temporary_folders

_GRACE = 0.7  # seconds from a signal to leaving, whether or not the work has noticed
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_INTERRUPTED = 128 + signal.SIGINT

_leaving = threading.Lock()
_received: list[int] = []


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(200_000)  # imports make many objects and no garbage
    _watch_for_signals()
    _leave(_run())


def _run() -> int:
    _on_signal(lambda: _leave(_INTERRUPTED))  # there is nothing to clean up yet
    from toolkit.cli.app import app
    from toolkit.cli.terminal import say, show_notes
    from toolkit.common.errors import ToolkitError
    from toolkit.db.connections import plain_errors

    try:
        _on_signal(_interrupt)
        show_notes()
        with plain_errors():
            app(prog_name="toolkit")
    except SystemExit as done:
        return done.code if isinstance(done.code, int) and not _is_closed_pipe(done) else 0
    except ToolkitError as error:
        if _is_closed_pipe(error):
            return 0
        say(f"Error: {error.with_flags}")
        return error.exit_code
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _is_closed_pipe(error: BaseException) -> bool:
    """Whether the reader of our output, such as `head`, has seen enough."""
    return isinstance(error.__cause__ or error.__context__, BrokenPipeError)


def _interrupt() -> NoReturn:
    raise KeyboardInterrupt


def _on_signal(react: Callable[[], None]) -> None:
    def handle(number: int, frame: object) -> None:
        _received.append(number)
        react()

    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handle)


def _watch_for_signals() -> None:
    """Leave soon after a signal, since DuckDB can be deaf during a long scan. The work is one transaction."""
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach())

    def watch() -> None:
        while (number := heard.recv(1)[0]) not in _STOP_SIGNALS:
            pass
        _received.append(number)
        time.sleep(_GRACE)
        _leave(_INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()


def _leave(code: int) -> NoReturn:
    """Exit at once. A normal exit would wait for a compilation that a signal abandoned."""
    _leaving.acquire()
    remove_temporary_folders()
    with suppress(OSError):
        if code == _INTERRUPTED:
            code = 128 + _received[0] if _received else code
            print("Interrupted. Nothing was left half done.", file=sys.stderr, flush=True)
        else:
            sys.stdout.flush()
    os._exit(code)
