"""Renders the SQL files under `sql/`.

Besides Jinja's own filters, a template has `each`, which puts every value of a list into a pattern, and `commas`,
`all_of`, `any_of` and `joined`, which make one text of a list: `{{ keys | each("{} IS NULL") | any_of }}`.
`sql("count")` marks a template's own text as SQL, to pass it to a macro.
"""

import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from toolkit.common import cache_files
from toolkit.db.quoting import Sql

_PACKAGE = Path(__file__).parent.parent


def _spliced(value: object) -> object:
    if isinstance(value, Sql | int | jinja2.Undefined):
        return value
    raise TypeError(f"a template takes Sql and integers, not {value!r}: quote it with toolkit.db.quoting")


def _each(values: Iterable[object], pattern: str) -> list[Sql]:
    rows = (value if isinstance(value, tuple) else (value,) for value in values)
    return [Sql(pattern.format(*map(_spliced, row))) for row in rows]


def _joined(parts: Iterable[object], separator: str) -> Sql:
    return Sql(separator.join(str(_spliced(part)) for part in parts))


class _Environment(jinja2.Environment):
    @staticmethod
    def concat(parts: Iterable[str]) -> Sql:
        """What a macro or block renders to is SQL too."""
        return Sql("".join(parts))


class _CompiledTemplates(jinja2.BytecodeCache):
    """Compiling the templates would take longer than a small job. Jinja checks that their source is the same."""

    _settings = f"{zlib.crc32(Path(__file__).read_bytes()):08x}-{jinja2.__version__}"

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(cache_files.read(self._path(bucket)) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache_files.write(self._path(bucket), bucket.bytecode_to_string())

    def _path(self, bucket: Bucket) -> Path:
        return cache_files.root() / f"templates-{self._settings}" / bucket.key


_environment = _Environment(
    # A wheel holds sql/ inside the package; a checkout holds it beside it.
    loader=jinja2.FileSystemLoader([_PACKAGE / "sql", _PACKAGE.parent / "sql"]),
    bytecode_cache=_CompiledTemplates(),
    undefined=jinja2.StrictUndefined,
    finalize=_spliced,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    optimized=False,
)
_environment.globals |= {"zip": zip, "sql": Sql}
_environment.filters |= {"each": _each, "joined": _joined, "commas": partial(_joined, separator=", ")}
_environment.filters |= {"all_of": partial(_joined, separator=" AND "), "any_of": partial(_joined, separator=" OR ")}


def render(template: str, /, **values: object) -> Sql:
    """The SQL of `sql/<template>.sql`."""
    return Sql(_environment.get_template(f"{template}.sql").render(values).strip())
