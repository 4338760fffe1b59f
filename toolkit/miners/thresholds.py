"""Count thresholds, of which each segment has its own."""

from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal, nested
from toolkit.db.templates import render
from toolkit.miners.contract import Histogram


def kth_count(counts: Histogram, k: int) -> int:
    """The count of the k-th most frequent itemset; 0 if there are fewer.

    >>> kth_count({9: 1, 7: 3, 4: 2}, 3)
    7
    """
    for count in sorted(counts, reverse=True):
        if (k := k - counts[count]) <= 0:
            return count
    return 0


def histograms(db: Database, itemsets: Sql, segments: int, overall: bool = False) -> list[Histogram]:
    """The counts of each segment's itemsets of two or more items; or, `overall`, of all the itemsets as one."""
    found: list[Histogram] = [{} for _ in range(1 if overall else segments)]
    for segment, count, number in db.rows(render("miners/histogram", itemsets=itemsets, overall=overall)):
        found[segment][count] = number
    return found


def in_sql(min_counts: list[int]) -> Sql:
    """The threshold of a row that has a `segment_id`."""
    return literal(min_counts[0]) if len(set(min_counts)) == 1 else Sql(f"{literal(min_counts)}[segment_id + 1]")


def frequent(itemsets: Sql, min_counts: list[int]) -> Sql:
    return nested(render("miners/frequent", itemsets=itemsets, min_count=in_sql(min_counts)))
