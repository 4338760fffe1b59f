"""Writes an output file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from toolkit.common.errors import ToolkitError
from toolkit.common.temporary import temporary_folder
from toolkit.db.connections import plain_errors


@contextmanager
def replacing(path: str | os.PathLike[str], database: bool = False) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` if the block succeeds. Only a `database` replaces one."""
    final = Path(path).expanduser()
    if final.is_dir() or not final.parent.is_dir():
        raise ToolkitError(f"Cannot write {final}: name a file in a folder that exists.")
    with plain_errors():
        device = final.exists() and not final.is_file()  # such as /dev/stdout or a pipe
        if not database and final.is_file() and _is_database(final):
            raise ToolkitError(f"{final} is a DuckDB database. Write to another name.")
        with temporary_folder(None if device else final.resolve().parent) as folder:
            draft = folder / "draft"
            yield draft
            if device:
                with draft.open("rb") as written, final.open("wb") as stream:
                    shutil.copyfileobj(written, stream)
            else:
                if final.exists():
                    _copy_access(final, draft)
                draft.replace(final.resolve())


def _copy_access(old: Path, new: Path) -> None:
    """Give a file the owner, group, mode and access list of the one that it replaces."""
    status = old.stat()
    for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(PermissionError, AttributeError):  # only root gives a file away, and Windows has no owners
            os.chown(new, owner, group)
    shutil.copystat(old, new)
    os.utime(new)


def _is_database(path: Path) -> bool:
    if path.suffix == ".duckdb":  # without opening it, which would release this process's lock on it
        return True
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"
