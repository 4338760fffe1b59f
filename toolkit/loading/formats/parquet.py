"""Parquet, through DuckDB. Columns keep their types."""

import duckdb

from toolkit.errors import ToolkitError
from toolkit.loading.files import Input
from toolkit.loading.source import Column, Job, Source, distinct_names, tidy
from toolkit.syntax import Sql, first_line, name


def read(job: Job, file: Input) -> Source:
    table = Sql(f"read_parquet({file.for_duckdb(job.temporary()).sql}, hive_partitioning = false)")
    try:
        types = job.probe.columns(table)
        if job.in_callers_transaction:  # which a damaged page would abort
            job.probe.rows(Sql(f"SELECT max(hash(COLUMNS(*))) FROM {table}"))
    except duckdb.InterruptException:
        raise
    except duckdb.Error as error:
        raise ToolkitError(f"{file.label} is not a whole Parquet file ({first_line(error)}). Fetch it again.") from None
    columns = [Column(name(column), str(kind)) for column, kind in types.items()]
    return Source(file.label, table, dict(zip(distinct_names(map(tidy, types)), columns, strict=True)))
