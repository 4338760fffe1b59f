"""Temporary folders that not even a hurried exit leaves behind."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_folders: set[str] = set()


@contextmanager
def temporary_folder(within: Path | None = None) -> Iterator[Path]:
    """A private folder that is removed when the block ends, or by `remove_temporary_folders`."""
    with tempfile.TemporaryDirectory(prefix=".toolkit", dir=within, ignore_cleanup_errors=True) as folder:
        _folders.add(folder)
        yield Path(folder)
    _folders.discard(folder)


def remove_temporary_folders() -> None:
    """For a process that must exit without waiting for its work to stop."""
    for folder in list(_folders):
        shutil.rmtree(folder, ignore_errors=True)
