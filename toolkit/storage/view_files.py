"""Creates a run's views by copying them from a small database in the cache folder.

Binding the views and commenting on their columns takes longer than mining most tables, while COPY FROM DATABASE does
neither. So that work is done once for each kind of run. The file holds the views alone, and nothing of the user's.
A copy keeps its schema's name, so only the default one is served.
"""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import duckdb

from toolkit.common import cache_files
from toolkit.common.temporary import temporary_folder
from toolkit.db.connections import NEW_FILE, attached
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, name
from toolkit.db.templates import render
from toolkit.storage import views
from toolkit.storage.tables import TABLES

_DATABASE, _SCHEMA = "_toolkit_views", "mined"
_contents: dict[str, bytes] = {}  # by key, so that a process which cannot write the cache makes each only once


def create_views(db: Database, schema: str, traits: views.Traits, types: list[duckdb.sqltypes.DuckDBPyType]) -> None:
    """Create the views over the stored tables. `types` are those of the items and the segments."""
    plain = not any(kind.id in ("enum", "struct", "union", "map") for kind in types)  # these hold the user's names
    with ExitStack() as stack:
        source = None
        if plain and schema == _SCHEMA and db.script is None:
            with suppress(duckdb.Error, OSError):  # the connection may be barred from files
                source = stack.enter_context(_attached(db, _file(db, traits, types)))
        if source:
            old = [
                name(db.catalog.database, schema, view) for view in views.VIEWS.keys() & db.catalog.in_schema(schema)
            ]
            db.write(render("storage/copy_views", old=old, source=source, database=name(db.catalog.database)))
        else:
            db.write(views.script(name(*db.catalog.schema_parts(schema)), traits))


@cache
def digest(traits: views.Traits, types: str) -> int:
    """A number that changes whenever the views of such a run would."""
    return int.from_bytes(hashlib.sha256(f"{views.script(Sql('s'), traits)}{types}".encode()).digest()[:7])


def _file(db: Database, traits: views.Traits, types: list[duckdb.sqltypes.DuckDBPyType]) -> bytes:
    key = hashlib.sha256(f"{digest(traits, str(types))} {duckdb.__version__}".encode()).hexdigest()[:32]
    if key not in _contents:
        path = cache_files.root() / "views" / key
        if not (content := cache_files.read(path)):
            cache_files.write(path, content := _new_file(db, traits))
        _contents[key] = content
    return _contents[key]


def _new_file(db: Database, traits: views.Traits) -> bytes:
    """The views, bound over empty twins of the stored tables."""
    absent = {TABLES.antecedents: not traits.has_antecedents, TABLES.pairs: not traits.partnered}
    tables = {table: db.columns(name(db.catalog.database, _SCHEMA, table)) for table in TABLES if not absent.get(table)}
    typed = [(table, [(name(one), Sql(kind)) for one, kind in columns.items()]) for table, columns in tables.items()]
    there = name(_DATABASE, _SCHEMA)
    with temporary_folder() as folder:
        path = folder / f"{_DATABASE}.duckdb"
        with duckdb.connect(path, config=NEW_FILE | {"default_block_size": 16384}) as connection:
            connection.execute(
                render("storage/view_file", schema=there, tables=typed, views=views.script(there, traits))
            )
        return path.read_bytes()


@contextmanager
def _attached(db: Database, content: bytes) -> Iterator[Sql]:
    """A private copy, since a file can be attached only once."""
    with temporary_folder() as folder:
        (path := folder / "views.duckdb").write_bytes(content)
        with attached(db.connection, path, read_only=True) as alias:
            yield name(alias)
