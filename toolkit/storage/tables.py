"""The stored tables. docs/architecture.md describes their rows."""

from typing import NamedTuple

from toolkit.db.quoting import Sql

FORMAT_VERSION = 2


class Tables(NamedTuple):
    """Their names, or what stands for each in a query."""

    run: Sql
    items: Sql
    itemsets: Sql
    antecedents: Sql
    pairs: Sql
    sample: Sql
    passes: Sql


TABLES = Tables(*(Sql(f"_toolkit_{table}") for table in Tables._fields))
