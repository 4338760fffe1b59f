"""All the sources as one table, with columns matched by name."""

from functools import cached_property
from itertools import product

from toolkit.common.errors import ToolkitError, listing
from toolkit.db import types
from toolkit.db.catalog import find_column
from toolkit.db.database import column_of
from toolkit.db.quoting import Sql, nested
from toolkit.db.templates import render
from toolkit.loading.attempt import TEXT, TEXTS, Attempt, Column, FileTable, UnclearColumns, malformed, tidy

_SAMPLE_ROWS = 1000


class Frame:
    """`rows` is a query whose columns are c0, c1, ...; `columns` maps the files' names to those."""

    def __init__(self, attempt: Attempt, sources: list[FileTable]) -> None:
        self.attempt, self.sources = attempt, sources
        self.label = sources[0].label
        matched: dict[str, tuple[str, dict[int, Column]]] = {}
        for at, source in enumerate(sources):
            for name, column in source.columns.items():
                matched.setdefault(name.casefold(), (name, {}))[1][at] = column
        self._parts = dict(matched.values())
        self.columns: dict[str, Column] = {}
        selects: list[list[Sql]] = [[] for _ in sources]
        for name, parts in self._parts.items():
            kind = self._common_type(name)
            column = next(iter(parts.values()))._replace(value=Sql(f"c{len(self.columns)}"), type=kind)
            self.columns[name] = column
            for at, select in enumerate(selects):
                value = _converted(parts.get(at, Column(Sql("NULL"), "NULL")), kind)
                select.append(Sql(f"{value} AS {column.value}"))
        self.rows = render(
            "loading/union", sources=list(zip(selects, (source.table for source in sources), strict=True))
        )

    def _values(self, name: str) -> list[tuple[Sql, str]]:
        """For each file that has the column, the query of its values and their type."""
        parts = self._parts[name].items()
        return [(column_of(self.sources[at].table, part.value), part.type) for at, part in parts]

    def _common_type(self, name: str) -> str:
        """A type that holds the column's values from all the files exactly; failing that, text."""
        parts, probe = self._parts[name].values(), self.attempt.probe
        if len(lists := {part.is_list for part in parts}) > 1:
            raise ToolkitError(f"Column {name!r} is a list in only some files. Load them one by one.")
        kinds = sorted({part.type for part in parts}, key=lambda kind: ("INT" not in kind, kind))
        if TEXT in kinds or TEXTS in kinds:
            return TEXTS if True in lists else TEXT
        columns, text = self._values(name), "VARCHAR[]" if True in lists else "VARCHAR"
        kind = text if text in kinds else types.holding_type(probe, columns, kinds) or text
        values = render(
            "loading/union", sources=[([Sql(f"CAST(#1 AS {kind})")], nested(values)) for values, _ in columns]
        )
        if (storable := types.storable_type(probe, values, kind)) != kind:
            self.attempt.notes.append(f"Column {name!r} is stored as {storable}, since DuckDB 1.4 knows no {kind}.")
        return storable

    def _check_spelling(self, name: str) -> None:
        """Refuse a key or item that one file has as text and another as a value, if the two would come apart."""
        columns = self._values(name)
        texts = [values for values, kind in columns if kind.startswith((TEXT, "VARCHAR"))]
        for text, (values, kind) in product(texts, [column for column in columns if column[0] not in texts]):
            if spellings := types.other_spelling(self.attempt.probe, text, values, kind):
                raise spelled_two_ways(name, spellings)

    def find(self, wanted: str) -> str | None:
        return find_column(tidy(wanted), self.columns)

    def require(self, wanted: str) -> str:
        """A column that every file has."""
        for source in self.sources:
            if not find_column(tidy(wanted), source.columns):
                raise UnclearColumns(source.label, wanted, source.columns)
        name = self.find(wanted) or wanted
        self._check_spelling(name)
        return name

    def named(self, option: str) -> list[str]:
        """The columns that an option lists."""
        wanted = getattr(self.attempt.request, option)
        for name in wanted:
            if not self.find(name):
                raise ToolkitError(
                    f"{self.label} has no column {name!r}. Give --{option} one of: {listing(self.columns)}."
                )
        return [self.find(name) or name for name in wanted]

    def keys(self) -> list[str]:
        """The columns that name the baskets; none if those are to be numbered."""
        request = self.attempt.request
        default = ["tid"] if self.find("tid") and not request.numbered else []
        return list(dict.fromkeys(map(self.require, request.tid or default)))

    @cached_property
    def sample(self) -> dict[str, list[str]]:
        """The text of each column in the first rows, empty cells left out."""
        rows = self.attempt.probe.rows(render("loading/first_rows", rows=self.rows, most=_SAMPLE_ROWS))
        return {name: [row[at] for row in rows if row[at] and row[at].strip()] for at, name in enumerate(self.columns)}

    def fault(self, name: str, value: str, problem: str) -> ToolkitError:
        """An error about a value, with the first line that holds it."""
        problem = f"{value[:60]!r} in column {name!r} {problem}"
        for source in self.sources:
            if source.records and (column := find_column(name, source.columns)):
                at = list(source.columns).index(column)
                for line, cells in source.records():
                    if at < len(cells) and cells[at].strip() == value.strip():
                        return malformed(source.label, line, problem)
        return ToolkitError(f"{listing((source.label for source in self.sources), 3)}: {problem}")


def spelled_two_ways(column: str, spellings: tuple[str, str]) -> ToolkitError:
    return ToolkitError(
        f"Column {column!r} has both the text {spellings[0]!r} and the value {spellings[1]}, which may be one "
        "and the same. Export all the files in one format."
    )


def _converted(column: Column, kind: str) -> Sql:
    if column.type == kind:
        return column.value
    if kind.startswith((TEXT, "VARCHAR")) and column.type != "NULL":
        return types.plain_text(column.value, column.type)
    return Sql(f"CAST({column.value} AS {kind.replace(TEXT, 'VARCHAR')})")


def cleaned(column: Column) -> Sql:
    """A column's value: text is trimmed and normalised, and NULL if empty."""
    return render("loading/clean", cell=column.value) if column.type == TEXT else column.value
