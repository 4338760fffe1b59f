"""Counts the customers behind each itemset and pair, once they have been mined.

A set has as many customers as baskets, less its repeats: the baskets of a customer beyond the first that hold it. Only
an item that a customer bought twice can be part of a repeat, so all other lines are dropped first. A set's baskets are
then those of the set without its commonest item that also hold that item, one size after another.
"""

from dataclasses import replace

from toolkit.baskets.attributes import keyed_with
from toolkit.baskets.encode import Lines
from toolkit.baskets.source import Source
from toolkit.common.errors import ToolkitError
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal
from toolkit.db.templates import render
from toolkit.miners.driver import Findings
from toolkit.miners.settings import Settings

CANDIDATES = 2  # times as many partners are mined as are wanted, since habits will push some down


def owners(db: Database, source: Source, lines: Lines, column: str) -> Sql:
    """A table of (basket, customer), for the baskets that have one."""
    keys = [Sql("segment_id")] * bool(lines.vocabulary.segments) + source.keys
    values = {"keys": keys, "tids": source.keys, "numbers": lines.numbers, "lowest": literal(lines.lowest)}
    table = db.scratch(
        "owners", render("miners/customers/owners", rows=keyed_with(source, lines.vocabulary, "customer"), **values)
    )
    db.guard(Sql(f"FROM {table} WHERE clash IS NOT NULL"), f"A basket has two customers in {column}.")
    if clash := db.value(Sql(f"SELECT min(clash) FROM {table}")):
        raise ToolkitError(
            f"Basket {clash[0]} has two customers in {column}: {clash[1]} and {clash[2]}. "
            f"If baskets are numbered for each customer, give --tid {column} as well."
        )
    return table


def with_customers(
    db: Database, found: Findings, lines: Lines, owners: Sql, settings: Settings, levels: int
) -> Findings:
    """The findings with the repeats of their itemsets, and with their pairs judged and ranked by customers.

    It goes on for at least so many `levels`, as a script must.
    """
    db.heading("Count the customers")
    items = db.scratch(
        "items",
        render("miners/counted_items", dictionary=lines.vocabulary.dictionary, counts=found.baskets.item_counts),
    )
    repeated = db.scratch("repeated", render("miners/customers/repeated", lines=lines.table, owners=owners))
    sets = [found.itemsets.table, *filter(None, [found.antecedents])] if settings.keep == "all" else []
    steps = db.scratch("steps", render("miners/customers/steps", sets=sets, pairs=found.pairs, items=items))
    holders = db.scratch("holders", render("miners/customers/single", repeated=repeated), "VIEW")
    repeats = db.scratch("repeats", render("miners/customers/repeats", holders=holders, steps=steps))
    size = 1
    while size < levels or db.count(holders):
        size += 1
        larger = db.scratch(
            "holders", render("miners/customers/larger", holders=holders, repeated=repeated, steps=steps, size=size)
        )
        db.append(repeats, render("miners/customers/repeats", holders=larger, steps=steps))
        db.drop(holders)
        holders = larger
    pairs = found.pairs and db.scratch(
        "pairs",
        render(
            "miners/customers/pairs",
            pairs=found.pairs,
            repeats=repeats,
            items=items,
            dictionary=items,
            partners=settings.partners,
        ),
    )
    return replace(found, pairs=pairs, repeats=repeats)
