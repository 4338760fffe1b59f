"""`Result`: the views of a run as relations, and what can be done with its rules."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from toolkit.baskets import fingerprint
from toolkit.common.credentials import masked
from toolkit.common.errors import LockedError, ToolkitError, UsageError
from toolkit.common.options import whole_number
from toolkit.common.progress import Listener, Log
from toolkit.db.connections import Connection, Target, local_path, opened, plain_errors, private_reader, unwrapped
from toolkit.db.database import Database, Relation
from toolkit.db.quoting import Sql, name
from toolkit.results import backtest, compare, evaluate, listings, recommend, results_file, summary
from toolkit.results.other_baskets import OtherSource
from toolkit.results.output_files import replacing
from toolkit.results.selection import Selection
from toolkit.storage.reader import StoredRun
from toolkit.storage.views import VIEWS, View


class Result:
    """The results in one schema. Each view is a member, read when it is asked for, so a later run shows through.

    If `db` was a path, the file stays open until `close`, or the end of a `with` block.
    """

    if TYPE_CHECKING:

        def __getattr__(self, view: str) -> Relation: ...

    def __init__(
        self,
        connection: Connection,
        schema: str,
        owned: bool,
        script: list[str] | None = None,
        source: Path | None = None,
    ) -> None:
        self._source = source
        self.connection, self.schema, self._owned = connection, schema, owned
        self.sql = None if script is None else masked("\n\n".join(script))  # with show_sql, to repeat the run

    def _stored(self) -> StoredRun:
        return StoredRun(Database(self.connection), self.schema)

    @contextmanager
    def _working(self) -> Iterator[StoredRun]:
        db = Database(self.connection)
        with db.transaction():
            yield StoredRun(db, self.schema)

    def _on_baskets(self, other: OtherSource, work: Callable[[StoredRun], Relation]) -> Relation:
        """Do work that reads baskets. For results in a file of their own, it is done in the source's database."""
        with self._working() as stored:
            is_elsewhere = self._source or stored.run.get("source_database")
            if not is_elsewhere or not isinstance(other.table, str | None) or stored.db.catalog.find(other.table or ""):
                return work(stored)
            if source := results_file.source_file(stored, self._source):
                with results_file.with_source(stored, source) as beside:
                    return stored.db.copied(work(beside))
            if not other.query:
                raise ToolkitError(f"The baskets were in {is_elsewhere}, which is gone. Give --source their database.")
            return work(stored)

    def source_changed(self) -> bool | None:
        """Whether the mined table has another number of rows, or other first rows. None if that cannot be told."""
        with self._working() as stored:
            table, then = stored.run["source_table"], stored.run.get("source_fingerprint")
            if not then:
                return None
            if stored.run["source_database"] is None:
                return fingerprint.has_changed(stored.db, table, then)
            if source := results_file.source_file(stored, self._source):
                with suppress(LockedError), results_file.with_source(stored, source) as beside:
                    return fingerprint.has_changed(beside.db, table, then)
            return None

    def summary(self, top_rules: int = 5) -> dict[str, Any]:
        """What was read and found, with a few leading rules. It never computes a huge view."""
        with self._working() as stored:
            return summary.summarise(stored, top_rules)

    def find_itemsets(
        self,
        kind: listings.Kind = "all",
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
        across: bool = False,
        within: bool = False,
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
        selection = Selection.of_rules(best, varied, _limit(limit))
        if negative:
            selection = replace(
                selection, order=Sql("leverage ASC, confidence DESC"), conditions=(Sql("leverage < 0"),)
            )
        with plain_errors():
            stored = self._stored()
            return listings.rules(stored, view, selection.by_category(stored, across, within), items, where, sort)

    def find_partners(
        self,
        items: Any = None,
        *,
        avoided: bool = False,
        across: bool = False,
        within: bool = False,
        where: str | None = None,
        sort: str | None = None,
        limit: int | None = None,
    ) -> Relation:
        """What `toolkit partners` lists: the partners of one item, of several, or of all; or their avoided pairs."""
        with plain_errors():
            stored = self._stored()
            selection = Selection.of_pairs(avoided, _limit(limit)).by_category(stored, across, within)
            return listings.pairs(stored, items, avoided, selection, where, sort)

    def recommend(
        self,
        cart: Any = None,
        *,
        table: Any = None,
        best: bool = False,
        limit: int | None = None,
        query: str | None = None,
        where: str | None = None,
        tid: str | Sequence[str] | None = None,
        item: str | None = None,
        progress: Listener | None = None,
    ) -> Relation:
        """Next items for a cart, or for every basket of `table`, each with its reason.

        `limit` is for each basket. `table` is any source that `mine` takes, and `query`, `where`, `tid` and
        `item` say how to read it; by default its columns are those that were mined.
        """
        other, limit = OtherSource(table, query, where, tid, item), _limit(limit, lowest=1)
        many = table is not None or any(other[1:])
        if many and cart:
            raise UsageError("Give the items of a cart or --table, not both.")
        if many:
            return self._on_baskets(
                other, lambda stored: recommend.for_table(stored, other, best, limit, Log(progress))
            )
        with self._working() as stored:
            return recommend.for_cart(stored, () if cart is None else cart, best, limit)

    def evaluate(
        self,
        table: Any = None,
        *,
        best: bool = False,
        varied: bool = False,
        across: bool = False,
        within: bool = False,
        antecedent: Any = None,
        consequent: Any = None,
        rules: str | None = None,
        sort: str | None = None,
        limit: int | None = None,
        query: str | None = None,
        where: str | None = None,
        tid: str | Sequence[str] | None = None,
        item: str | None = None,
        progress: Listener | None = None,
    ) -> Relation:
        """The rules, recounted on other baskets: those of `table`, or of the mined table with another `where`.

        `antecedent` and `consequent` choose rules by their items, and `rules` by SQL on their columns.
        `sort` orders them.
        """
        other, selection = OtherSource(table, query, where, tid, item), Selection.of_rules(best, varied, _limit(limit))
        items = {"antecedent": antecedent, "consequent": consequent}

        def recount(stored: StoredRun) -> Relation:
            wanted = selection.by_category(stored, across, within)
            chosen = listings.narrowed_rules(stored, "best_rules" if best else "rules", wanted, items, rules, sort)
            return evaluate.evaluate(stored, other, *chosen, Log(progress))

        return self._on_baskets(other, recount)

    def compare(
        self,
        by: str,
        *,
        varied: bool = False,
        across: bool = False,
        within: bool = False,
        antecedent: Any = None,
        consequent: Any = None,
        rules: str | None = None,
        limit: int | None = None,
        table: Any = None,
        query: str | None = None,
        where: str | None = None,
        tid: str | Sequence[str] | None = None,
        item: str | None = None,
        progress: Listener | None = None,
    ) -> Relation:
        """The best rules, recounted for each value of `by`. By default the baskets are those that were mined."""
        other, items = OtherSource(table, query, where, tid, item), {"antecedent": antecedent, "consequent": consequent}

        def recount(stored: StoredRun) -> Relation:
            selection = Selection.of_rules(True, varied, None).by_category(stored, across, within)
            _, selection = listings.narrowed_rules(stored, "best_rules", selection, items, rules)
            return compare.compare(stored, other, by, selection, _limit(limit), Log(progress))

        return self._on_baskets(other, recount)

    def backtest(
        self,
        table: Any = None,
        *,
        best: bool = False,
        suggestions: int = 10,
        seed: int = 0,
        query: str | None = None,
        where: str | None = None,
        tid: str | Sequence[str] | None = None,
        item: str | None = None,
        progress: Listener | None = None,
    ) -> Relation:
        """How often `recommend` finds an item that is hidden from other baskets, beside a list of best sellers."""
        other, numbers = (
            OtherSource(table, query, where, tid, item),
            (whole_number("suggestions", suggestions, 1, 10_000), whole_number("seed", seed, 0)),
        )
        return self._on_baskets(other, lambda stored: backtest.backtest(stored, other, best, *numbers, Log(progress)))

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write one interactive HTML file that works offline."""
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
        return f"<toolkit.Result in schema {name(self.schema)}>"


def _member(view: View) -> property:
    def relation(result: Result) -> Relation:
        with plain_errors():
            return result._stored().view(view.name)

    return property(relation, doc=view.comment)


for _view in VIEWS.values():
    setattr(Result, _view.name, _member(_view))


def _limit(limit: int | None, lowest: int = 0) -> int | None:
    return None if limit is None else whole_number("limit", limit, lowest)


def open(db: Target, schema: str = "mined", source: str | os.PathLike[str] | None = None) -> Result:
    """The `Result` of an earlier run. A file is opened read-only, so others can read it too.

    For a file that `output` made, `source` is the database with the baskets, if that has moved.
    """
    with opened(db := unwrapped(db), "read") as connection:
        stored = StoredRun(Database(connection), schema)
        if connection is not db and stored.db.catalog.read_only and stored.run.get("source_database") is not None:
            with closing(connection):  # it may be shared with one from before the file was replaced
                connection = private_reader(Path(stored.db.catalog.file))
        return Result(connection, schema, owned=connection is not db, source=local_path(source))
