"""The rules of a result's most frequent itemsets: what can be shown of any result in bounded time."""

from collections.abc import Sequence
from typing import NamedTuple

from toolkit import views
from toolkit.stored import Stored
from toolkit.syntax import Sql, commas, literal
from toolkit.templates import render

_FEWEST = 50  # itemsets for a segment, however many there are


class Leaders(NamedTuple):
    """The rows of the views of the same names, in item ids. They hold until the transaction ends."""

    rules: Sql
    best_rules: Sql | None  # None where counts are estimates
    itemsets: int  # of two or more items, that the rules, or each segment's, come from
    largest: int  # their greatest size
    whole: bool  # these are all the rules of the result


def sizes(stored: Stored) -> dict[int, int]:
    """The number of itemsets of each size."""
    return dict(stored.db.rows(render("store/sizes", itemsets=stored.view(views.ITEMSETS))))


def leaders(stored: Stored, by_size: dict[int, int], most: int, largest: int, segments: Sequence[int] = ()) -> Leaders:
    """From all the itemsets if that is no more work; else from the `most` most frequent of up to `largest` items.

    Those would all be from the large segments. With `segments`, each of these gets an equal share instead.
    """
    stored.view("rules")  # refused if the run has none
    db, shape = stored.db, stored.shape
    larger = {size: count for size, count in by_size.items() if size > 1}
    whole = sum(count * 2**size for size, count in larger.items()) <= most * 2**largest
    itemsets, counts = views.ITEMSETS, shape.counts
    if not whole:
        most = max(most // len(segments), _FEWEST) if segments else most
        query = render("rules/leading_itemsets", size=largest, most=most, segments=commas(map(literal, segments)))
        itemsets = counts = db.scratch("leading", stored.within(query))
        if shape.targeted:
            parts = render("itemsets/without_targets", itemsets=itemsets, dictionary=Sql("_toolkit_items"))
            counts = db.scratch("counts", stored.within(render("rules/leading_counts", itemsets=itemsets, parts=parts)))
        larger = {largest: min(most, sum(count for size, count in larger.items() if size <= largest))}
    splits = db.scratch("splits", stored.within(views.splits(shape, itemsets, counts)))
    best = None if shape.estimated else views.rules(views.judged(shape, True, splits, counts))
    return Leaders(views.rules(splits), best, sum(larger.values()), max(larger, default=0), whole)
