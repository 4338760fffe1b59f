"""The demo: a synthetic shop's sales, seeded, with associations planted by what people set out to buy."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from toolkit.api import mine
from toolkit.common.errors import ToolkitError
from toolkit.common.progress import Listener
from toolkit.db.connections import Target, opened
from toolkit.db.database import Database
from toolkit.db.quoting import Sql, literal, nested
from toolkit.db.templates import render
from toolkit.result import Result
from toolkit.storage.reader import read_run

_BASKETS = 8_000
_STORES = {"High Street": 5, "Harbour": 3, "Campus": 2}

# A purpose: its share of trips, the store where it is twice as common, and each product's chance.
_PURPOSES: list[tuple[float, str | None, dict[str, float]]] = [
    (
        0.09,
        None,
        {"spaghetti": 0.85, "tomato sauce": 0.75, "parmesan": 0.45, "minced beef": 0.35, "garlic": 0.25},
    ),
    (0.10, None, {"cereal": 0.7, "milk": 0.8, "bananas": 0.35, "orange juice": 0.3}),
    (0.05, "Campus", {"tortilla chips": 0.85, "salsa": 0.7, "beer": 0.45, "avocados": 0.3}),
    (0.04, "Harbour", {"burger buns": 0.85, "burgers": 0.8, "ketchup": 0.4, "charcoal": 0.3, "beer": 0.35}),
    (0.04, None, {"flour": 0.85, "sugar": 0.65, "eggs": 0.6, "butter": 0.55, "baking powder": 0.4}),
    (0.07, None, {"bread": 0.85, "ham": 0.55, "cheddar": 0.5, "butter": 0.3, "lettuce": 0.25}),
    (0.03, "Harbour", {"gin": 0.7, "tonic water": 0.9, "limes": 0.55}),
    (0.03, "High Street", {"nappies": 0.85, "baby wipes": 0.8, "baby food": 0.45}),
    (0.04, None, {"basmati rice": 0.75, "curry paste": 0.7, "coconut milk": 0.6, "chicken": 0.5}),
    (0.04, "Campus", {"ground coffee": 0.8, "coffee filters": 0.5, "biscuits": 0.35}),
    (0.06, None, {"strawberries": 0.85, "cream": 0.6}),
    (0.03, None, {"shampoo": 0.8, "conditioner": 0.6}),
]
# Bought on any trip, by chance alone.
_STAPLES = {
    "milk": 0.2, "bread": 0.16, "bananas": 0.13, "eggs": 0.1, "apples": 0.1, "potatoes": 0.08, "onions": 0.08,
    "yoghurt": 0.08, "chocolate": 0.07, "carrots": 0.06, "toilet paper": 0.06, "tea": 0.05, "chicken": 0.05,
    "red wine": 0.04, "toothpaste": 0.03, "cat food": 0.03, "batteries": 0.01,
}  # fmt: skip
_IMPULSE = 0.012  # the chance of any other product
_CATEGORIES = {
    "bakery": "bread, burger buns",
    "baby": "baby food, baby wipes, nappies",
    "baking": "baking powder, flour, sugar",
    "dairy": "butter, cheddar, cream, eggs, milk, oat milk, parmesan, yoghurt",
    "drinks": "beer, gin, ground coffee, orange juice, red wine, tea, tonic water",
    "produce": "apples, avocados, bananas, carrots, garlic, lettuce, limes, onions, potatoes, strawberries",
    "household": "batteries, cat food, charcoal, coffee filters, conditioner, shampoo, toilet paper, toothpaste",
    "meat": "burgers, chicken, ham, minced beef",
    "pantry": "basmati rice, cereal, coconut milk, curry paste, ketchup, salsa, spaghetti, tomato sauce",
    "snacks": "biscuits, chocolate, tortilla chips",
}
_SUMMER_ONLY = "strawberries"  # the rest of the year, they and cream are bought apart
_HABIT = {"batteries", "cat food", "tea"}  # what customer 1 buys on every visit
_CUSTOMERS = 1_500
_ONE_IN = 6  # of them takes oat milk in place of milk


def demo(db: Target = None, progress: Listener | None = None) -> Result:
    """Put the synthetic shop in the tables `baskets`, `products` and `visits`, and mine it. No real data is lost."""
    with opened(db, "create") as connection:
        database = Database(connection)
        with database.transaction():
            catalog, tables = database.catalog, _tables()
            if not (any(map(catalog.find, tables)) or catalog.in_schema("mined")):
                database.write(render("demo_shop/create", tables=tables.items()))
            elif not _is_demo(database, tables):
                raise ToolkitError("This database has your own baskets or results. Give the demo a new --db.")
            known = {"category": "category", "customer": "customer", "value": "price"}
            thresholds = {"min_support": "0.5%", "min_confidence": "25%", "partners": 20}
            options: dict[str, Any] = known | thresholds
            mine("baskets", db=connection, join=["products", "visits"], **options, progress=progress)
        return Result(connection, "mined", owned=connection is not db)


def _is_demo(db: Database, tables: dict[Sql, Sql]) -> bool:
    """Whether the tables are the demo's, unedited, and any results were mined from them."""
    if (run := read_run(db, "mined")) and run["source_table"] != "baskets":
        return False
    for table_name, query in tables.items():
        if not (table := db.catalog.find(table_name)):
            return False
        stored, made = db.catalog.sql(table), nested(query)
        if db.columns(stored) != db.columns(made) or db.rows(render("demo_shop/difference", stored=stored, made=made)):
            return False
    return True


def _tables() -> dict[Sql, Sql]:
    """The query of each table."""
    chance = random.Random(3)
    products = (
        f"{item}|{category}|{chance.randrange(9, 60) / 10 - 0.01:.2f}"
        for category, items in _CATEGORIES.items()
        for item in items.split(", ")
    )
    sales = list(_sales())
    rows = {"baskets": [sale for sale, _ in sales], "products": products, "visits": [visit for _, visit in sales]}
    return {Sql(table): render(f"demo_shop/{table}", rows=literal(";".join(lines))) for table, lines in rows.items()}


def _sales() -> Iterator[tuple[str, str]]:
    """Each basket as `tid|store|day|item,item`, and its visit as `tid|customer|season`."""
    chance = random.Random(7)
    products = sorted({product for _, _, products in _PURPOSES for product in products} - _STAPLES.keys())
    for tid in range(1, _BASKETS + 1):
        [store] = chance.choices(list(_STORES), list(_STORES.values()))
        day = date(2026, 1, 1) + timedelta(days=(tid - 1) * 365 // _BASKETS)
        season = ("winter", "spring", "summer", "autumn")[day.month % 12 // 3]
        customer = 1 if chance.random() < 0.01 else chance.randint(2, _CUSTOMERS)
        appetite = chance.choices([0.5, 1, 4], [5, 4, 1])[0]  # a quick stop, a usual trip, or the weekly shop
        lists = [wanted for share, home, wanted in _PURPOSES if chance.random() < share * (2 if store == home else 1)]
        items = {item for wanted in lists for item, share in wanted.items() if chance.random() < share}
        if _SUMMER_ONLY in items and season != "summer":
            items.discard(chance.choice([_SUMMER_ONLY, "cream"]))
        items |= {item for item, share in _STAPLES.items() if chance.random() < share * appetite}
        items |= {item for item in products if chance.random() < _IMPULSE * appetite}
        if "milk" in items and customer % _ONE_IN == 0:
            items ^= {"milk", "oat milk"}
        items |= _HABIT if customer == 1 else set()
        basket = ",".join(sorted(items) or [chance.choice(list(_STAPLES))])
        yield f"{tid}|{store}|{day}|{basket}", f"{tid}|{customer}|{season}"
