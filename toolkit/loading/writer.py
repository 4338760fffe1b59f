"""Writes a plan's rows to the table: new, replacing, or appended."""

from toolkit.common.errors import ToolkitError, UsageError, listing
from toolkit.db import quoting, types, user_sql
from toolkit.db.catalog import PRIVATE, find_column
from toolkit.db.database import Database, column_of
from toolkit.db.quoting import Sql, folded
from toolkit.db.templates import render
from toolkit.loading.attempt import TEXT, TEXTS, Attempt, Column, distinct_names
from toolkit.loading.frame import cleaned, spelled_two_ways
from toolkit.loading.layouts import BasketPlan
from toolkit.loading.request import Request

_WIDENINGS = {("BIGINT", "DOUBLE"), ("DATE", "TIMESTAMP")}


class TableWriter:
    """The table to write, checked before any file is read."""

    def __init__(self, db: Database, request: Request) -> None:
        self._db, self._shown, catalog = db, request.table, db.catalog
        self._schema: Sql | None = None
        self._temporary = False
        self.types: dict[str, str] = {}  # of the columns that are appended to
        existing = catalog.find(request.table)
        *place, table = user_sql.name_parts(request.table) if {".", '"'} & set(request.table) else [request.table]
        if folded(existing.name if existing else table).startswith(PRIVATE):
            raise UsageError(f"Names that start with {PRIVATE} are reserved. Give another --table.")
        self._exists = existing is not None
        if existing is None:
            if len(place) == 1 and not catalog.has_database(place[0]):
                place = [catalog.database, *place]
                self._schema = quoting.name(*place)
            self.name = quoting.name(*place, table)
            return
        self.name = catalog.sql(existing)
        if existing.kind == "view":
            raise ToolkitError(f"{request.table!r} is a view. Give another --table.")
        if not request.replace and not request.append:
            raise ToolkitError(f"The table {request.table!r} exists. Give --replace, --append or another --table.")
        self._temporary = existing.database == "temp"
        if request.append:
            self.types = _types(db, self.name)

    def write(self, attempt: Attempt, plan: BasketPlan) -> Sql:
        """Returns a table that holds just the new rows."""
        db = self._db
        query = _query(db, attempt, plan, first=1 if plan.keys or not self.types else self._next_number())
        if self.types:
            new = db.scratch("loaded", query)
            self._append(attempt, new)
            return new
        db.write(
            render(
                "loading/create",
                schema=self._schema,
                table=self.name,
                replace=self._exists,
                temporary=self._temporary,
                query=query,
            )
        )
        return self.name

    def _next_number(self) -> int:
        if "INT" not in self.types.get(find_column("tid", self.types) or "", ""):
            raise ToolkitError(
                f"The baskets in {self._shown!r} are not numbered, so numbered ones could merge with them. "
                "Give --tid, or another --table."
            )
        return self._db.value(render("loading/next_number", table=self.name))

    def _append(self, attempt: Attempt, new: Sql) -> None:
        db, incoming = self._db, _types(self._db, new)
        if extra := [column for column in incoming if not find_column(column, self.types)]:
            raise ToolkitError(
                f"The table {self._shown!r} has no column {listing(map(repr, extra))}. "
                "Leave that out with --ignore, or load all the files in one call with --replace."
            )
        stored = {column: find_column(column, self.types) or column for column in incoming}
        values = [self._as_stored(new, column, incoming[column], stored[column]) for column in incoming]
        widened = [column for column in incoming if self._must_widen(new, column, incoming[column], stored[column])]
        key = Sql(incoming["tid"] if "tid" in widened else self.types[stored["tid"]])
        if known := db.value(render("loading/known_keys", new=new, table=self.name, tid=values[0], key=key)):
            if incoming["tid"] == "VARCHAR" and "INT" in key:
                raise ToolkitError(
                    f"{known:,} of the keys equal basket numbers in {self._shown!r}, and those baskets "
                    "would merge. Give another --table."
                )
            attempt.notes.append(f"{known:,} of the keys were in the table already; their baskets are joined.")
        wider = [(quoting.name(stored[column]), Sql(incoming[column])) for column in widened]
        names = map(quoting.name, stored.values())
        db.write(render("loading/append", table=self.name, new=new, wider=wider, names=names, values=values))

    def _as_stored(self, new: Sql, column: str, kind: str, stored: str) -> Sql:
        """The new values of a column, for the insert. Among text, 5.0 must be the 5 that is there already."""
        if self.types[stored] != "VARCHAR" or column not in ("tid", "item"):
            return quoting.name(column)
        if spellings := types.other_spelling(
            self._db, column_of(self.name, quoting.name(stored)), column_of(new, quoting.name(column)), kind
        ):
            raise spelled_two_ways(column, spellings)
        return types.plain_text(quoting.name(column), kind)

    def _must_widen(self, new: Sql, column: str, kind: str, stored: str) -> bool:
        """Whether the stored type has to give way. No value may change, new or stored."""
        db, stored_kind = self._db, self.types[stored]
        changed = types.changed_value(db, column_of(new, quoting.name(column)), kind, stored_kind)
        if changed is None:
            return False
        problem = f"Column {column!r} of {self._shown!r} is {stored_kind} and cannot hold {changed[:60]!r}"
        if (stored_kind, kind) in _WIDENINGS:
            lost = types.changed_value(db, column_of(self.name, quoting.name(stored)), stored_kind, kind)
            if lost is None:
                return True
            problem += f", and as {kind} it could not hold its {lost}"
        raise ToolkitError(f"{problem}. Mend the value, or load all the files in one call with --replace.")


def _types(db: Database, table: Sql) -> dict[str, str]:
    return {column: str(kind) for column, kind in db.columns(table).items()}


def any_item(plan: BasketPlan) -> Sql:
    """A query that has a row unless every basket is empty."""
    item = plan.item
    if item.is_list:
        item = Column(Sql("item"), TEXT if item.type == TEXTS else "")
    return render("loading/any_item", rows=plan.rows, listed=plan.item.is_list and plan.item.value, item=cleaned(item))


def _query(db: Database, attempt: Attempt, plan: BasketPlan, first: int) -> Sql:
    keys = {name: cleaned(column) for name, column in plan.keys.items()}
    texts = [types.plain_text(keys[name], column.type) for name, column in plan.keys.items()]
    kept = (keys if len(keys) > 1 else {}) | plan.others
    names = distinct_names(kept, taken=["tid", "item"])
    attempt.notes += [f"Column {old!r} is kept as {new!r}." for old, new in zip(kept, names, strict=True) if old != new]
    rows = render(
        "loading/shaped",
        rows=plan.rows,
        keys=texts if len(keys) > 1 else list(keys.values()),
        item=plan.item.value if plan.item.is_list else cleaned(plan.item),
        others=list(kept.values()),
    )
    if not keys:  # the row ids of a table number its rows, without confining the work to one thread
        rows = db.scratch("rows", rows)
    return render(
        "loading/items",
        rows=rows,
        first=None if keys else first,
        is_list=plan.item.is_list,
        cell=cleaned(Column(Sql("cell"), TEXT)) if plan.item.type == TEXTS else None,
        others=list(map(quoting.name, names)),
    )
