"""The rules of a result's most frequent itemsets: what can be shown of any result in bounded time."""

from typing import NamedTuple

from toolkit.db.quoting import Sql
from toolkit.storage.reader import StoredRun


class Preview(NamedTuple):
    """Rows of the views of the same names, in item ids. They hold until the transaction ends."""

    rules: Sql
    best_rules: Sql | None  # None where counts are estimates
    itemsets: int  # of two or more items, that the rules come from
    whole: bool  # these are all the rules of the result


def preview(stored: StoredRun, by_size: dict[int, int], most: int, largest: int) -> Preview:
    """Derive rules from all the itemsets if that is no more work; else from the `most` most frequent small ones."""
    db, narrowed = stored.db, {}
    larger = {size: count for size, count in by_size.items() if size > 1}
    whole = sum(count * 2**size for size, count in larger.items()) <= most * 2**largest
    if not whole:
        itemsets = db.scratch("leading", stored.query("results/preview_itemsets", size=largest, most=most))
        narrowed = {"itemsets": itemsets, "counts": itemsets}
        if stored.traits.targeted:
            narrowed["counts"] = db.scratch("counts", stored.query("results/preview_counts", itemsets=itemsets))
        larger = {largest: min(most, sum(count for size, count in larger.items() if size <= largest))}
    best = None if stored.refusal("best_rules") else stored.rows("best_rules", **narrowed)
    return Preview(stored.rows("rules", **narrowed), best, sum(larger.values()), whole)
