"""`Result`: the views of a run as relations, and what can be done with its rules."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from toolkit import applying, listings, summary, syntax
from toolkit.connections import Connection, Target, opened, plain_errors
from toolkit.credentials import masked
from toolkit.database import Database, Relation
from toolkit.errors import ToolkitError, UsageError
from toolkit.files import replacing
from toolkit.job import Log
from toolkit.progress import Listener, ignore
from toolkit.settings import whole_number
from toolkit.stored import Stored
from toolkit.syntax import Sql
from toolkit.views import COMMENTS


def _view(view: str) -> Any:
    def relation(result: "Result") -> Relation:
        with plain_errors():
            stored = result._stored()
            return stored.db.relation(Sql(f"SELECT * FROM {stored.view(view)}"))

    return property(relation, doc=COMMENTS[view])


class Result:
    """The results in one schema. They are read when asked for, so a later run there shows through.

    If `db` was a path, the file stays open until `close`, or the end of a `with` block.
    """

    itemsets: Relation = _view("itemsets")
    closed_itemsets: Relation = _view("closed_itemsets")
    maximal_itemsets: Relation = _view("maximal_itemsets")
    negative_border: Relation = _view("negative_border")
    rules: Relation = _view("rules")
    rule_measures: Relation = _view("rule_measures")
    rule_quality: Relation = _view("rule_quality")
    best_rules: Relation = _view("best_rules")
    items: Relation = _view("items")
    run: Relation = _view("run")
    passes: Relation = _view("passes")

    def __init__(self, connection: Connection, schema: str, owned: bool, script: list[str] | None = None) -> None:
        self.connection, self.schema, self._owned = connection, schema, owned
        self.sql = (
            None if script is None else masked("\n\n".join(script))
        )  # with show_sql: a script that repeats the run

    def _stored(self) -> Stored:
        return Stored(Database(self.connection), self.schema)

    @contextmanager
    def _working(self) -> Iterator[Stored]:
        db = Database(self.connection)
        with db.transaction():
            yield Stored(db, self.schema)

    def summary(self, top_rules: int = 5) -> dict[str, Any]:
        """What was read and found, with a few leading rules. It never computes a huge view."""
        with self._working() as stored:
            return summary.summarise(stored, top_rules)

    def find_itemsets(
        self,
        kind: str = "all",
        *,
        item: Any = None,
        where: str | None = None,
        sort: str | None = None,
        limit: int | None = None,
    ) -> Relation:
        """What `toolkit itemsets` lists. `kind` is all, closed, maximal or border."""
        with plain_errors():
            return listings.itemsets(self._stored(), kind, item, where, sort, _limit(limit))

    def find_rules(
        self,
        *,
        best: bool = False,
        varied: bool = False,
        measures: bool = False,
        negative: bool = False,
        item: Any = None,
        antecedent: Any = None,
        consequent: Any = None,
        where: str | None = None,
        sort: str | None = None,
        limit: int | None = None,
    ) -> Relation:
        """What `toolkit rules` lists. `item`, `antecedent` and `consequent` take one item or several."""
        if best and (negative or measures):
            raise UsageError(f"--best does not go with {'--negative' if negative else '--measures'}. Drop one of them.")
        view = "best_rules" if best else "rule_measures" if measures else "rules"
        items = {"item": item, "antecedent": antecedent, "consequent": consequent}
        with plain_errors():
            stored = self._stored()
            selection = listings.usual_rules(best, varied, _limit(limit))
            return listings.rules(stored, view, selection, negative, items, where, sort)

    def recommend(
        self,
        cart: Any = None,
        *,
        table: Any = None,
        best: bool = False,
        limit: int | None = None,
        progress: Listener | None = None,
        **source: Any,
    ) -> Relation:
        """Next items for a cart, or for every basket of `table`, each with the rule behind it.

        `limit` is for each basket. `table` is any source that `mine` takes, and `query`, `where`, `tid` and
        `item` say how to read it; by default its columns are those that were mined.
        """
        log, limit = Log(progress or ignore), _limit(limit, lowest=1)
        _check_source(source)
        many = table is not None or any(source.values())
        if many and cart:
            raise UsageError("Give the items of a cart or --table, not both.")
        with self._working() as stored:
            if many:
                return applying.for_table(stored, table, source, best, limit, log)
            return applying.for_cart(stored, () if cart is None else cart, best, limit, log)

    def evaluate(
        self,
        table: Any = None,
        *,
        best: bool = False,
        varied: bool = False,
        limit: int | None = None,
        progress: Listener | None = None,
        **source: Any,
    ) -> Relation:
        """The rules, recounted on other baskets: those of `table`, or of the mined table with another `where`."""
        _check_source(source)
        with self._working() as stored:
            selection = listings.usual_rules(best, varied, _limit(limit))
            return applying.evaluate(stored, table, source, best, selection, Log(progress or ignore))

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write one interactive HTML file that works offline. It needs the extra `report`."""
        from toolkit.report import document

        with replacing(path) as draft, self._working() as stored:
            draft.write_bytes(document.html(stored).encode())

    def _repr_html_(self) -> str | None:
        """What a notebook shows. It falls back on `repr` if the results cannot be read, as after `close`."""
        from toolkit.report import overview

        try:
            with self._working() as stored:
                return overview.notebook(stored)
        except ToolkitError:
            return None

    def close(self) -> None:
        """Release the file. A connection that the caller gave stays open."""
        if self._owned:
            with plain_errors():
                self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<toolkit.Result in schema {syntax.name(self.schema)}>"


def _check_source(source: dict[str, Any]) -> None:
    for option in source.keys() - {"query", "where", "tid", "item"}:
        raise UsageError(f"There is no option {option!r} here. The source is read with query, where, tid and item.")


def _limit(limit: int | None, lowest: int = 0) -> int | None:
    return None if limit is None else whole_number("limit", limit, lowest)


def open(db: Target, schema: str = "mined") -> Result:
    """The `Result` of an earlier run. A file is opened read-only, so others can read it too."""
    with opened(db, "read") as connection:
        Stored(Database(connection), schema)
        return Result(connection, schema, owned=connection is not db)
