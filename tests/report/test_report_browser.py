"""What the page says, against the views."""

from itertools import combinations

import duckdb
import pytest
from report_support import column, listed, partners, pick, rows, texts
from support import DATA, mine, needs_data, one, parse, records

import toolkit
from toolkit.report import payload

pytestmark = pytest.mark.slow

SHOP = parse("abc x30; ab x20; de x25; a x5; c x10; f x60")
ODD = ["</script><script>document.title=1</script>", '<img src=x onerror="alert(1)">', 'it\'s "a,b" &amp; <b>c</b>']
ODD += ["<!-- {{ 7 }} %{x} $& \\", "_toolkit_run <br>"]


def check_queries(page, connection, most=2):
    """The SQL of the first rules gives as many baskets as the table says."""
    assert rows(page)
    for place, count in enumerate(column(page, "Baskets")[:most]):
        page.locator("#rules tbody .rank").nth(place).click()
        assert len(connection.execute(page.text_content("#sql")).fetchall()) == int(count)
        page.keyboard.press("Escape")


def test_the_overview(show, demo):
    page = show(demo)
    best = records(demo.find_rules(best=True, varied=True, limit=6))
    assert [" ".join(card.split()) for card in texts(page, "#cards li")] == [
        f"{rule['confidence']:.0%} of baskets with {' and '.join(rule['antecedent'])} also hold "
        f"{' and '.join(rule['consequent'])}. {rule['adjusted_lift']:.1f} times as often as expected; "
        f"{rule['count']} baskets."
        for rule in best
    ]
    assert "First come those that are hardest to put down to luck" in page.text_content("#headlines-hint")
    total = len(demo.rules.select("label").union(demo.best_rules.select("label")).distinct())
    assert f"all {total:,} rules" in page.text_content("#shown")
    assert page.locator("#scatter circle").count() == min(total, 1000)
    assert texts(page, "#items .name")[:3] == [item for item, *_ in demo.items.order("count DESC").limit(3).fetchall()]
    assert {"gin", "tonic water", "limes"} in [
        set(group.locator(".item").all_text_contents()) for group in page.locator(".group").all()
    ]
    assert texts(page, "#avoided li:first-child .item") == records(demo.avoided_pairs)[0]["items"]
    steps = [(row[0], row[4].replace(",", "")) for row in rows(page, "#passes tbody") if len(row) > 1]
    assert steps == demo.passes.order("position").select("step, coalesce(CAST(frequent AS TEXT), '')").fetchall()


def test_names_categories_customers_and_values_are_those_of_the_views(show, stores):
    page = show(stores)
    store = page.locator("#segment option:checked").text_content()
    across = stores.find_rules(best=True, across=True, where=f"segment = '{store}'")
    assert page.text_content("#headlines-title") == "The best rules across categories"
    for cards, order in [("#cards", "round(evidence, 6) DESC, confidence DESC"), ("#worth-cards", "extra_value DESC")]:
        assert f"extra value {records(across.order(order))[0]['extra_value']:,.0f}." in texts(page, f"{cards} li")[0]
    pick(page, "Gin")
    wanted = records(stores.find_partners("Gin", where=f"segment = '{store}'"))
    assert partners(page) == [row["partner_label"] for row in wanted]
    assert texts(page, "#partners .verdict") == ["★ Real" if row["significant"] else "A guess" for row in wanted]
    first, gin = wanted[0], one(stores.items, f"label = 'Gin' AND segment = '{store}'")
    assert page.text_content("#partners .evidence").startswith(
        f"{first['adjusted_lift']:.1f} times as often as expected; {first['count']} baskets, "
        f"{first['customers']} customers, extra value {first['extra_value']:,.0f}"
    )
    assert page.text_content("#item-facts").startswith(f"{gin['category']} · In {gin['count']} baskets")
    assert f"spends {gin['value']:.2f}" in page.text_content("#item-facts")
    page.select_option("#categories", "across")
    assert partners(page) == [row["partner_label"] for row in wanted if not row["same_category"]]


@pytest.fixture(scope="module")
def online_retail():
    connection = duckdb.connect()
    toolkit.load(DATA / "files" / "online_retail.csv.gz", db=connection, tid="InvoiceNo", item="Description")
    return lambda **options: toolkit.mine(db=connection, where="Quantity > 0", **options)


def strongest_partners(result, item, condition="true"):
    pairs = result.find_rules(best=True, item=item, where=f"len(antecedent) + len(consequent) = 2 AND {condition}")
    others = (other for rule in records(pairs) for other in rule["antecedent"] + rule["consequent"] if other != item)
    return list(dict.fromkeys(others))


@needs_data
def test_any_product_of_online_retail_has_its_partners(show, online_retail):
    result = online_retail(min_count=100)
    page = show(result)
    for item in ("DOORMAT KEEP CALM AND COME IN", "POPCORN HOLDER"):
        pick(page, item)
        wanted = strongest_partners(result, item)
        assert partners(page)[: len(wanted)] == wanted != []
        assert listed(page) == len(result.find_rules(item=item))


@needs_data
def test_so_it_has_in_any_country(show, online_retail):
    result, item = online_retail(min_count=15, by="Country", max_size=2), "RABBIT NIGHT LIGHT"
    page = show(result)
    page.select_option("#segment", label="France")
    pick(page, item)
    assert partners(page)
    page.select_option("#segment", label="United Kingdom")
    wanted = strongest_partners(result, item, "segment = 'United Kingdom'")
    assert partners(page)[: len(wanted)] == wanted != []
    assert f"of the 1,445 rules with {item}" in page.text_content("#shown")


def test_it_says_why_there_is_nothing(show):
    lines = [("UK", tid, item) for tid, basket in enumerate([*SHOP, ["rare", "a"]]) for item in basket]
    lines += [("Brazil", -1, "a"), *(("Chile", -2 - tid, "a") for tid in range(20))]
    page = show(mine(query=f"FROM (VALUES {str(lines)[1:-1]}) t(country, tid, item)", by="country", min_count=15))
    page.select_option("#segment", label="Brazil")
    assert page.inner_text("#headlines-hint") == "Too few baskets: Brazil has 1, and a rule needs 15."
    for country, item, words in [
        ("Brazil", "a", "Too few baskets: Brazil has 1"),
        ("Chile", "b", "No basket in country Chile holds it."),
        ("UK", "rare", "Too few baskets: it is in 1, and a rule needs 15."),
        ("UK", "f", "No rule shows one other item to go with it"),
    ]:
        page.select_option("#segment", label=country)
        pick(page, item)
        assert words in page.inner_text("#partners-note")


def test_it_says_what_got_no_room(show, demo, monkeypatch):
    monkeypatch.setattr(payload, "MOST_FINDINGS", 12)
    page = show(demo)
    assert f"of the {len(demo.best_rules)} best" in page.text_content("#shown")
    page.click("#finder")
    notes = set()
    for name in page.locator("#options .name").all_text_contents():
        pick(page, name)
        in_all, shown = len(demo.find_partners(name)), len(partners(page))
        notes.add(bool(shown))
        words = f"room for {shown} of its {in_all} partners" if shown else f"Its {in_all} partners did not fit"
        assert words in page.inner_text("#partners-note")
    assert notes == {True, False}
    page.fill("#finder", "no such thing")
    assert "no room for some of the rarest" in page.inner_text("#options-note")


def test_a_rule_has_its_table_its_baskets_and_its_reason(show, demo):
    page = show(demo)
    page.click("#cards .evidence")
    rule = one(demo.rule_measures, "label = '{tomato sauce} => {spaghetti}'")
    cells = [cell for row in rows(page, "#contingency")[1:3] for cell in row[1:3]]
    assert cells == [f"{rule[cell]:,}" for cell in ("f11", "f10", "f01", "f00")]
    baskets = demo.connection.execute(page.text_content("#sql")).fetchall()
    assert len(baskets) == rule["count"]
    assert all({"tomato sauce", "spaghetti"} <= set(items) for _, items in baskets)
    assert "One of the best rules" in page.inner_text("#detail")
    assert "p <" not in page.inner_text("#detail")
    reasons = {"chance": "by luck", "basket size": "big baskets", "redundant": "fewer items", "passenger item": "adds"}
    for verdict, words in reasons.items():
        rule = records(demo.find_rules(where=f"verdict = '{verdict}'", limit=1))[0]
        sides = [f"if={item}" for item in rule["antecedent"]] + [f"then={item}" for item in rule["consequent"]]
        page.goto(f"{page.url.partition('#')[0]}#{'&'.join(sides)}")
        assert page.inner_text("#verdict").startswith("Not among the best")
        assert words in page.inner_text("#verdict")


def test_markup_stays_text(show):
    connection = duckdb.connect()
    connection.execute(
        'CREATE TABLE "<u>Order Lines" AS SELECT range AS tid, $2 AS "<u>""", '
        "unnest(CASE WHEN range < 40 THEN $1 ELSE ['plain'] END) AS \"select\" FROM range(100)",
        [ODD, ODD[2]],
    )
    options = {"item": "select", "by": '<u>"', "where": "'</script>' <> '<u>' -- note"}
    page = show(toolkit.mine("<u>Order Lines", db=connection, min_count=2, **options))
    assert page.title() == "What goes together: <u>Order Lines"
    assert page.text_content("#segment") == ODD[2]
    assert set(texts(page, "#items .name")) == {*ODD, "plain"}
    assert set(texts(page, "#rules .item")) == set(ODD)
    check_queries(page, connection, 8)
    page.fill("#search", "</script> onerror")
    pick(page, ODD[2])
    page.click("#rules tbody .rank")
    page = show(page.url)
    assert ODD[1] in page.text_content("#detail")
    assert page.locator("img, u, a").count() == 0


LINES = "SELECT nullif(range // 3, 0) AS tid, range % 2 AS till, range % 7 % 4 AS item FROM range(90)"
LISTS = f"SELECT tid, list(item) AS item, min(till) AS till FROM ({LINES}) GROUP BY tid"
SOURCES = {
    "integers, a NULL tid and a target": (LINES, {"table": "t", "target": 1, "where": "till = 1 OR tid < 9"}),
    "UUIDs and a composite key": (
        f'SELECT tid AS " Day", till, CAST(md5(CAST(item AS TEXT)) AS UUID) AS item FROM ({LINES})',
        {"table": "t", "tid": ["day", "till"]},
    ),
    "lists": (LISTS, {"table": "t", "keep": "closed"}),
    "lists with no tid": (f"SELECT item, till FROM ({LISTS})", {"table": "t", "where": "till = 0", "by": "till"}),
    "a query": (LINES, {"query": "SELECT tid, item + 0.5 AS item FROM t; -- note"}),
}


@pytest.mark.parametrize("source", SOURCES)
def test_the_sql_fits_the_source(show, source):
    (table, options), connection = SOURCES[source], duckdb.connect()
    connection.execute(f"CREATE TABLE t AS {table}")
    check_queries(show(toolkit.mine(db=connection, min_count=2, **options)), connection)


@pytest.mark.parametrize("listed", [False, True])
def test_the_sql_stands_in_for_data_from_python(show, listed):
    connection = duckdb.connect()
    data = connection.sql("SELECT unnest($1) AS item", params=[SHOP]) if listed else connection.sql(LINES)
    page = show(mine(SHOP if listed else data.to_arrow_table(), min_count=2))
    assert "a table called your_data" in page.text_content("#detail")
    data.create("your_data")
    check_queries(page, connection)


def test_switching_among_hundreds_of_segments(show):
    query = (
        "SELECT nullif(store.range, 0) AS store, basket.range AS tid, unnest(['a', 'b' || store.range]) AS item "
        "FROM range(300) AS store, range(2 + store.range) AS basket"
    )
    result = mine(query=query, by="store", min_count=2)
    page = show(result)
    assert (page.locator("#segment option").count(), rows(page)[0][1:4]) == (300, ["a", "b299", "301"])
    for name, partner, count in [("7", "b7", "9"), ("(no value)", "b0", "2")]:
        page.select_option("#segment", label=name)
        page.reload()
        page.wait_for_selector("body.running")
        assert (rows(page)[0][1:4], texts(page, "#items .name")) == (["a", partner, count], ["a", partner])
        check_queries(page, result.connection)


@pytest.mark.parametrize(
    ("baskets", "options", "words"),
    [
        (parse("a; b; c"), {}, "Nothing goes together often enough"),
        (SHOP, {"keep": "maximal"}, "This file holds all 3 maximal itemsets"),
        (SHOP, {"keep": "closed", "partners": 2}, "There are no rules"),
        (SHOP, {"target": "b"}, "Only what leads to b"),
        (SHOP, {"algorithm": "sample", "sample_fraction": 0.5, "no_verify": True}, "Counts are estimates"),
        ([list("abcdefghijklmn")] * 2, {}, "Rules of more than 6 items are counted only if they are among the best"),
    ],
)
def test_it_says_what_it_shows(show, baskets, options, words):
    page = show(mine(baskets, min_count=2, **options))
    text = page.inner_text("body")
    assert words in text
    pick(page, "a")
    if rows(page):
        page.click("#rules tbody .rank")
    assert not any(slip in text + page.inner_text("body") for slip in ("NaN", "undefined", "null", "Infinity"))


@pytest.mark.parametrize("width", [1280, 340])
def test_long_names_never_overlap(show, width):
    groups = [[f"{size}{at} " + "WIDEWORDS" * (1 + 3 * at) for at in range(size)] for size in range(3, 6)]
    baskets = [list(pair) for group in groups for pair in combinations(group, 2)] * 200
    page = show(mine(baskets + [[str(at), str(-at)] for at in range(1, 9000)], min_count=2), width)
    boxes = page.locator("#network .item").evaluate_all("all => all.map(a => a.getBoundingClientRect())")
    assert len(boxes) == 12
    for pair in combinations(boxes, 2):
        assert any(a["right"] <= b["left"] or a["bottom"] <= b["top"] for a, b in (pair, pair[::-1]))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    pick(page, groups[2][4])
    assert page.evaluate("document.documentElement.scrollWidth") <= width
