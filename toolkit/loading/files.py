"""Finds the input files and opens them."""

import gzip
import re
import shlex
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

import duckdb

from toolkit.common.errors import ToolkitError, UsageError, first_line
from toolkit.db.connections import Connection
from toolkit.db.quoting import Sql, literal
from toolkit.loading.request import Request

_FORMATS = {
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls"], "xlsx"),
    **dict.fromkeys([".xml", ".zip"], "xml"),
    ".arff": "arff",
}
_UNREAD = {".xlsb", ".ods", ".bz2", ".xz", ".zst", ".7z", ".rar", ".tar", ".tgz", ".pdf"}
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"  # how a file of Excel 97 starts
_MOST_EXPANSION, _ANY_EXPANSION_BELOW = 100, 50_000_000


@dataclass(frozen=True)
class Input:
    """A file that can be read more than once."""

    label: str  # as the user named it
    path: Path
    format: str
    suffix: str  # in lower case, without .gz
    gzipped: bool
    encoding: str | None

    @property
    def sql(self) -> Sql:
        return _pattern(self.path)

    @property
    def compression(self) -> Sql:
        return literal("gzip" if self.gzipped else "uncompressed")

    @contextmanager
    def open(self, mode: str = "rt", **options: Any) -> Iterator[IO[Any]]:
        """As text, every kind of line end reads as a line feed."""
        if mode == "rt":
            options["encoding"] = self.encoding or "utf-8-sig"
        opener: Any = gzip.open if self.gzipped else open
        try:
            with opener(self.path, mode, **options) as stream:
                yield stream
        except UnicodeError:
            raise self.undecodable() from None
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise ToolkitError(f"{self.label} is damaged or cut short ({error}). Fetch it again.") from None

    def undecodable(self) -> ToolkitError:
        return ToolkitError(
            f"{self.label} is not {self.encoding or 'UTF-8'} text. Name its encoding: --encoding cp1252 "
            'for a Western Windows file, --encoding utf-16 for Excel\'s "Unicode Text", gb18030 for Chinese, '
            "cp932 for Japanese, cp1251 for Cyrillic."
        )

    def for_duckdb(self, copy: Path) -> "Input":
        """The file as DuckDB can read it: in UTF-8, under a name that is UTF-8, and known to be whole."""
        if self.encoding:
            with self.open() as text, copy.open("w", encoding="utf-8", newline="") as utf8:
                utf8.write(text.read(1).removeprefix("\ufeff"))
                shutil.copyfileobj(text, utf8)
            return replace(self, path=copy, gzipped=False, encoding=None)
        if self.gzipped:  # DuckDB does not verify the checksum
            with self.open("rb") as stream:
                while stream.read(1 << 20):
                    pass
        if re.search("[\ud800-\udfff]", str(self.path)):
            copy.symlink_to(self.path)
            return replace(self, path=copy)
        return self


def _pattern(path: Path) -> Sql:
    """A path for DuckDB, which takes every path as a pattern."""
    return literal(re.sub(r"[*?\[]", r"[\g<0>]", str(path)))


def check_access(connection: Connection, files: Iterable[str]) -> None:
    """Refuse what the connection may not read. Python, which opens the files too, knows nothing of its settings."""
    with connection.cursor() as other:  # a refusal would abort the caller's transaction
        for file in files:
            path = Path("/dev/stdin" if file == "-" else file).expanduser().absolute()
            try:
                other.execute(f"FROM glob({_pattern(Path(str(path).encode(errors='replace').decode()))})").fetchall()
            except duckdb.PermissionException as error:
                raise ToolkitError(
                    f"The connection may not read {file}. Load it on one that allows external access, "
                    f"or add its folder to allowed_directories. ({first_line(error)})"
                ) from None


def find(request: Request, folder: Path) -> list[Input]:
    """The inputs. What can be read only once, such as stdin, is copied to `folder`."""
    inputs: dict[Path, Input] = {}
    for file in request.files:
        label, path = "stdin" if file == "-" else file, Path(file).expanduser().absolute()
        suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        if file != "-" and not path.exists():
            raise ToolkitError(f"There is no file {file}. Check the path.")
        if suffix in _UNREAD and not request.format:
            raise ToolkitError(f"{file}: {suffix} files are not read. Unpack it, or save it as .csv or .xlsx.")
        if file == "-" or not (path.is_file() or path.is_dir()):
            path = _copied(file, folder / f"stream{len(inputs)}")
        if path.resolve() in inputs:
            raise UsageError(f"{file} is given twice. Name each file once.")
        form = "xml" if path.is_dir() else request.format or _FORMATS.get(suffix, "csv")
        start = _first_bytes(path)
        _check_is_no_database(label, start)
        if suffix == ".xls" and not request.format and not start.startswith((b"PK", OLD_WORKBOOK)):
            form = "csv"  # many programs export text under that name
        inputs[path.resolve()] = Input(label, path, form, suffix, start.startswith(b"\x1f\x8b"), request.encoding)
    return list(inputs.values())


def _copied(file: str, copy: Path) -> Path:
    if file == "-" and sys.stdin.isatty():
        raise UsageError("Nothing is piped to stdin. Pipe a file in, or name it.")
    with copy.open("wb") as target:
        if file == "-":
            shutil.copyfileobj(sys.stdin.buffer, target)
        else:
            with Path(file).open("rb") as stream:
                shutil.copyfileobj(stream, target)
    return copy


def _first_bytes(path: Path) -> bytes:
    if path.is_dir():
        return b""
    with path.open("rb") as stream:
        return stream.read(16)


def _check_is_no_database(label: str, start: bytes) -> None:
    if start.startswith(b"SQLite format 3"):
        raise ToolkitError(
            f"{label} is a SQLite database. Export its table as CSV, and load that: docs/pipelines.md shows how."
        )
    if start[8:12] == b"DUCK" and b"\0" in start:
        raise ToolkitError(
            f"{label} is a DuckDB database, and needs no loading: toolkit mine --db {shlex.quote(label)}"
        )


@contextmanager
def archive(file: Input) -> Iterator[zipfile.ZipFile]:
    """A zip file that expands within bounds: zipfile inflates no member past its declared size."""
    try:
        with zipfile.ZipFile(file.path) as opened:
            members = opened.infolist()
            size = sum(member.file_size for member in members)
            if size > max(_ANY_EXPANSION_BELOW, _MOST_EXPANSION * file.path.stat().st_size):
                raise ToolkitError(
                    f"{file.label} expands to {size:,} bytes, over {_MOST_EXPANSION} times its size. "
                    "If you trust it, unpack it and load what it holds."
                )
            plain = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if any(member.flag_bits & 1 or member.compress_type not in plain for member in members):
                raise ToolkitError(f"{file.label} is encrypted or unusually compressed. Unpack it first.")
            yield opened
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        kind = "xlsx" if file.format == "xlsx" else "zip"
        raise ToolkitError(f"{file.label} is not a whole {kind} file ({error}). Save it again.") from None
