"""The demo: a synthetic shop's sales, seeded, with associations planted by what people set out to buy."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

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
    (0.03, None, {"strawberries": 0.85, "cream": 0.6}),
    (0.03, None, {"shampoo": 0.8, "conditioner": 0.6}),
]
# Bought on any trip, by chance alone.
_STAPLES = {
    "milk": 0.2, "bread": 0.16, "bananas": 0.13, "eggs": 0.1, "apples": 0.1, "potatoes": 0.08, "onions": 0.08,
    "yoghurt": 0.08, "chocolate": 0.07, "carrots": 0.06, "toilet paper": 0.06, "tea": 0.05, "chicken": 0.05,
    "red wine": 0.04, "toothpaste": 0.03, "cat food": 0.03, "batteries": 0.01,
}  # fmt: skip
_IMPULSE = 0.012  # the chance of any other product


def demo(db: Target = None, progress: Listener | None = None) -> Result:
    """Put the synthetic shop in the table `baskets` of `db`, and mine it. Real data is never replaced."""
    with opened(db, "create") as connection:
        database = Database(connection)
        with database.transaction():
            catalog = database.catalog
            sales = render("demo_shop/sales", sales=literal(";".join(_sales())))
            if not (catalog.find("baskets") or catalog.in_schema("mined")):
                database.write(render("demo_shop/baskets", sales=sales))
            elif not _is_demo(database, sales):
                raise ToolkitError("This database has your own baskets or results. Give the demo a new --db.")
            mine("baskets", db=connection, min_support="0.5%", min_confidence="25%", partners=20, progress=progress)
        return Result(connection, "mined", owned=connection is not db)


def _is_demo(db: Database, sales: Sql) -> bool:
    """Whether the baskets are the demo's, unedited, and any results were mined from them."""
    run, table = read_run(db, "mined"), db.catalog.find("baskets")
    if not table or (run and run["source_table"] != "baskets"):
        return False
    stored, made = db.catalog.sql(table), nested(sales)
    return db.columns(stored) == db.columns(made) and not db.rows(
        render("demo_shop/difference", stored=stored, made=made)
    )


def _sales() -> Iterator[str]:
    """Each basket as `tid|store|day|item,item`."""
    chance = random.Random(7)
    products = sorted({product for _, _, products in _PURPOSES for product in products} - _STAPLES.keys())
    for tid in range(1, _BASKETS + 1):
        [store] = chance.choices(list(_STORES), list(_STORES.values()))
        lists = [wanted for share, home, wanted in _PURPOSES if chance.random() < share * (2 if store == home else 1)]
        items = {item for wanted in [*lists, _STAPLES] for item, share in wanted.items() if chance.random() < share}
        items |= {item for item in products if chance.random() < _IMPULSE}
        day = date(2026, 1, 1) + timedelta(days=(tid - 1) * 365 // _BASKETS)
        yield f"{tid}|{store}|{day}|{','.join(sorted(items) or [chance.choice(list(_STAPLES))])}"
