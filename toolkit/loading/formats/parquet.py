"""Parquet, through DuckDB. Columns keep their types."""

import duckdb

from toolkit.common.errors import ToolkitError, first_line
from toolkit.db.database import column_of
from toolkit.db.quoting import Sql, commas, name
from toolkit.db.templates import render
from toolkit.loading.attempt import Attempt, Column, FileTable, distinct_names, tidy
from toolkit.loading.files import Input
from toolkit.loading.guessing.sample import FileSample, most_rows


def read(attempt: Attempt, file: Input) -> FileTable:
    table = Sql(f"read_parquet({file.for_duckdb(attempt.temporary()).sql}, hive_partitioning = false)")
    try:
        types = attempt.probe.columns(table)
        if attempt.in_callers_transaction:  # which a damaged page would abort
            attempt.probe.rows(render("loading/read_all", table=table))
    except duckdb.InterruptException:
        raise
    except duckdb.Error as error:
        raise ToolkitError(f"{file.label} is not a whole Parquet file ({first_line(error)}). Fetch it again.") from None
    columns = [Column(name(column), str(kind)) for column, kind in types.items()]
    return FileTable(file.label, table, dict(zip(distinct_names(map(tidy, types)), columns, strict=True)))


def sample(attempt: Attempt, file: Input) -> FileSample:
    source = read(attempt, file)
    names = [name for name, column in source.columns.items() if not column.type.startswith(("STRUCT", "MAP"))]
    values = commas(source.columns[name].value for name in names) or Sql("NULL")
    query = render("loading/first_rows", rows=column_of(source.table, values), most=most_rows(len(names)))
    return FileSample.of(names, attempt.probe.rows(query), [name for name in names if source.columns[name].is_list])
