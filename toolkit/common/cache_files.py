"""The user's cache folder. A file in it is a checksum and then its content, so a damaged one counts as missing."""

import os
import zlib
from contextlib import suppress
from pathlib import Path


def root() -> Path:
    """A per-user folder, so a read-only install is cached too."""
    home = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.expanduser(home), "basket-toolkit").absolute()  # noqa: PTH111 (never raises)


def read(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    return stored[4:] if stored[4:] and stored[:4] == _checksum(stored[4:]) else None


def write(path: Path, content: bytes) -> None:
    """Replace the file whole. With nowhere to write, each process does the work again."""
    draft = path.with_suffix(f".{os.urandom(8).hex()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_checksum(content) + content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
