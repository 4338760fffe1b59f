"""A stored run, as the commands that read it see it."""

import json
from typing import Any

from toolkit.baskets.encode import Vocabulary
from toolkit.baskets.joins import Join
from toolkit.common.errors import ToolkitError, listing
from toolkit.db.database import Database, Relation
from toolkit.db.quoting import Sql, folded, name
from toolkit.db.templates import render
from toolkit.storage import migration, views
from toolkit.storage.tables import FORMAT_VERSION, TABLES, Tables


def read_run(db: Database, schema: str) -> dict[str, Any] | None:
    """The columns that all segments of the run in a schema share, if it holds one."""
    if hiding := [
        table.name for table in db.catalog.tables if table.database == "temp" and folded(table.name) in TABLES
    ]:
        raise ToolkitError(f"The views would read your temporary {listing(hiding)} in place of ours. Rename that.")
    if TABLES.run not in db.catalog.in_schema(schema):
        return None
    query = db.relation(render("storage/run", run=name(db.catalog.database, schema, TABLES.run)))
    run = dict(zip(query.columns, query.fetchall()[0], strict=True))
    if run["format_version"] > FORMAT_VERSION:
        raise ToolkitError(
            f"The results in schema {schema} have format version {run['format_version']}, and this toolkit "
            f"knows only {FORMAT_VERSION}. Upgrade toolkit, or mine into another --schema."
        )
    return run


class StoredRun:
    """Reads the tables through today's definitions of the views, whichever release stored them."""

    def __init__(self, db: Database, schema: str, database: str | None = None) -> None:
        """The run in a schema of the current database, or of an attached one."""
        home = db.within(database)
        if (run := read_run(home, schema)) is None:
            others = sorted({table.schema for table in db.catalog.tables if table.name == TABLES.run} - {schema})
            fix = f", or give --schema one of: {listing(others)}" if others else ""
            raise ToolkitError(f"There are no results in schema {schema}. Run toolkit mine first{fix}.")
        self.db, self.schema_parts = db, home.catalog.schema_parts(schema)
        tables = Tables(*(name(home.catalog.database, schema, one) for one in TABLES))
        self.run, self.tables = migration.migrated(run, tables)
        self.run.setdefault("profiled", True)
        self.joins = [Join(**join) for join in json.loads(self.run["joins"])]
        self.traits = views.Traits.of(self.run)

    def refusal(self, view: str) -> str | None:
        return views.VIEWS[view].refusal(self.traits)

    def rows(self, view: str, **narrowed: object) -> Sql:
        """A view's rows in item ids, to be made `runnable`. A view that cannot be right for this run is refused."""
        self._require(view)
        return views.VIEWS[view].rows(self.traits, **narrowed)

    def view(self, view: str) -> Relation:
        self._require(view)
        return self.db.relation(self.runnable(views.definition(view, self.traits)))

    def _require(self, view: str) -> None:
        if refusal := self.refusal(view):
            raise ToolkitError(refusal)

    def runnable(self, query: Sql) -> Sql:
        """A query that names stored tables bare, as the views do, made to run from any schema."""
        return render("storage/within", tables=zip(TABLES, self.tables, strict=True), query=query)

    def query(self, template: str, **values: object) -> Sql:
        """A runnable query from a template, which knows the tables as `stored`."""
        return self.runnable(render(template, stored=TABLES, **values))

    def vocabulary(self) -> Vocabulary:
        items, run = self.tables.items, self.tables.run
        return Vocabulary(items, self.db.count(items) + 1, run if self.traits.segmented else None, self.db.count(run))
