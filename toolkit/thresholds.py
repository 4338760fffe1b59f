"""Count thresholds in SQL, where each segment has its own."""

from typing import NamedTuple

from toolkit.database import Database
from toolkit.syntax import Sql, literal
from toolkit.templates import render


def in_sql(min_counts: list[int]) -> Sql:
    """The threshold of a row that has a `segment_id`."""
    return literal(min_counts[0]) if len(set(min_counts)) == 1 else Sql(f"{literal(min_counts)}[segment_id + 1]")


class Rise(NamedTuple):
    """Raises each segment's threshold to the count of its k-th most frequent itemset of two or more items."""

    k: int
    above: bool = False  # go one higher, so that fewer than k are left however many tie
    overall: bool = False  # take all segments and sizes together
    most: int | None = None  # go above the ties if they would make more itemsets than this

    def raised(self, db: Database, itemsets: Sql, min_counts: list[int]) -> list[int]:
        if self.most:
            min_counts = Rise(self.most + 1, above=True).raised(db, itemsets, min_counts)
        kth = dict(db.rows(render("itemsets/kth_count", itemsets=itemsets, k=self.k, overall=self.overall)))
        return [
            max(count, kth.get(0 if self.overall else segment, 0) + self.above)
            for segment, count in enumerate(min_counts)
        ]


def to_fit(limit: int) -> Rise:
    """The rise to one threshold at which at most `limit` itemsets are left."""
    return Rise(limit + 1, above=True, overall=True)


def applied(itemsets: Sql, min_counts: list[int]) -> Sql:
    return Sql(f"(SELECT * FROM {itemsets} WHERE count >= {in_sql(min_counts)})")
