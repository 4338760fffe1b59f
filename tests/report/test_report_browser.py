"""The report in headless Chromium, with no network. Any console error or request fails a test."""

import os
import shutil
from itertools import combinations

import duckdb
import pytest
from playwright.sync_api import expect, sync_playwright
from support import mine, one, parse

import toolkit

pytestmark = pytest.mark.slow

SHOP = parse("abc x30; ab x20; de x25; a x5; c x10; f x60")
ODD = ["</script><script>document.title=1</script>", '<img src=x onerror="alert(1)">', 'it\'s "a,b" &amp; <b>c</b>']
ODD += ["<!-- {{ 7 }} %{x} $& \\", "_toolkit_run <br>"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("TOOLKIT_NO_SKIPS") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    context, faults, path = browser.new_context(offline=True), [], tmp_path / "report.html"
    page = context.new_page()
    page.set_default_timeout(20_000)
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url != path.as_uri() and faults.append(request.url))

    def opened(result, width=1280):
        result.report(path)
        page.set_viewport_size({"width": width, "height": 900})
        page.goto(path.as_uri())
        page.wait_for_selector("body.running")
        return page

    yield opened
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def demo():
    return toolkit.demo()


def rows(page, table="#rules tbody"):
    cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.locator(f"{table} tr").evaluate_all(cells)


def labels(page, chart):
    return page.locator(f"{chart} .annotation-text").all_text_contents()


def click_at(page, locator):
    """Plotly lays a sheet over its marks, which takes the pointer's events."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(".hovertext")
    page.mouse.down()
    page.mouse.up()


def check_queries(page, connection, most=2):
    """The SQL of the first rules gives as many baskets as the table says."""
    at = page.locator("#rules th").all_text_contents().index("Baskets")
    assert rows(page)
    for place, row in enumerate(rows(page)[:most]):
        page.locator("#rules tbody .rank").nth(place).dispatch_event("click")
        assert len(connection.execute(page.text_content("#sql")).fetchall()) == int(row[at])
        page.keyboard.press("Escape")


def test_search_sort_and_paging(show, demo):
    page = show(demo)
    assert " ".join(page.text_content("#cards li").split()) == (
        "75% of baskets with tomato sauce also hold spaghetti, 8.4 times the usual rate; 482 baskets."
    )
    total = len(demo.rules)
    assert page.locator("#scatter .point").count() == total
    assert f"all {total:,} rules" in page.text_content("#shown")
    assert labels(page, "#items")[:3] == [item for item, *_ in demo.items.order("count DESC").limit(3).fetchall()]
    steps = [(row[0], row[4]) for row in rows(page, "#passes tbody") if len(row) > 1]
    assert steps == demo.passes.order("position").select("step, coalesce(CAST(frequent AS TEXT), '')").fetchall()
    assert page.locator("#levels .bartext").all_text_contents() == list(
        map(str, demo.summary()["itemsets_by_size"].values())
    )
    page.click("#next")
    assert (page.text_content("#range"), rows(page)[0][0]) == (f"16\N{EN DASH}30 of {total:,}", "16 ★")

    page.fill("#search", "TONIC lime")
    found = demo.rules.filter("label LIKE '%tonic%' AND label LIKE '%lime%'")
    assert page.locator("#scatter .point").count() == len(found) > 2
    assert page.text_content("#range").endswith(f" of {len(found)}")
    for extreme in ("max", "min"):
        page.click("#rules th >> text=Lift")
        assert rows(page)[0][6][:-1] == f"{found.aggregate(f'{extreme}(lift)').fetchall()[0][0]:.1f}"
    page.fill("#search", "no such thing")
    assert (rows(page), page.text_content("#range")) == ([], "Nothing matches.")
    page.fill("#search", "")
    page.check("#only-best")
    assert page.text_content("#range").endswith(f" of {len(demo.best_rules)}")


def test_picking_an_item_anywhere_filters_the_rest(show, demo):
    page = show(demo)
    ways = {
        "gin": lambda: page.locator("#network .annotation", has_text="gin").click(),
        "milk": lambda: page.locator("#items .annotation").first.click(),
        "bread": lambda: click_at(page, page.locator("#items .point").nth(1)),
        "salsa": lambda: page.click("#cards .item >> text=salsa"),
        "nappies": lambda: page.click("#rules .item >> text=nappies"),
        "flour": lambda: (page.fill("#finder", "flou"), page.press("#finder", "Enter")),
    }
    for item, pick in ways.items():
        pick()
        expect(page.locator("#picked")).to_have_text(item)
        count = len(demo.find_rules(item=item))
        assert page.locator("#scatter .point").count() == count
        assert page.text_content("#range").endswith(f" of {count}")
        assert all(item in card for card in page.locator("#cards li").all_text_contents())
        assert labels(page, "#items")[0] == labels(page, "#network")[0] == item
        page.click("#picked")
    assert page.text_content("#range").endswith(f" of {len(demo.rules):,}")


def test_picking_a_rule_shows_its_table_and_its_baskets(show, demo):
    page = show(demo)
    page.click("#cards .evidence")
    rule = one(demo.rule_measures, "label = '{tomato sauce} => {spaghetti}'")
    cells = [cell for row in rows(page, "#contingency")[1:3] for cell in row[1:3]]
    assert cells == [f"{rule[cell]:,}" for cell in ("f11", "f10", "f01", "f00")]
    baskets = demo.connection.execute(page.text_content("#sql")).fetchall()
    assert len(baskets) == rule["count"]
    assert all({"tomato sauce", "spaghetti"} <= set(items) for _, items in baskets)
    for chart in ("#scatter", "#network"):
        page.click("#close")
        click_at(page, page.locator(f"{chart} .point").last)
        expect(page.locator("#detail")).to_be_visible()
        assert len(demo.connection.execute(page.text_content("#sql")).fetchall()) == int(
            rows(page, "#contingency")[1][1]
        )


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
    assert set(labels(page, "#items")) == {*ODD, "plain"}
    assert set(page.locator("#rules .item").all_text_contents()) == set(ODD)
    assert "<b>c</b>" in "".join(labels(page, "#network"))
    check_queries(page, connection, 8)
    page.fill("#search", "</script> onerror")
    click_at(page, page.locator("#scatter .point").last)
    expect(page.locator("#detail")).to_contain_text(ODD[1])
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
        assert (rows(page)[0][1:4], labels(page, "#items")) == (["a", partner, count], ["a", partner])
        check_queries(page, result.connection)


@pytest.mark.parametrize(
    ("baskets", "options", "words"),
    [
        (parse("a; b; c"), {}, "Nothing goes together often enough"),
        (SHOP, {"keep": "maximal"}, "This report shows all 3 maximal itemsets"),
        (SHOP, {"algorithm": "sample", "sample_fraction": 0.5, "no_verify": True}, "Counts are estimates"),
        (
            [list("abcdefghijklmn")] * 2,
            {},
            "5,000 of the 16,380 rules that come from the 1,456 most frequent itemsets of up to 4 items",
        ),
    ],
)
def test_it_says_what_it_shows(show, baskets, options, words):
    text = show(mine(baskets, min_count=2, **options)).inner_text("body")
    assert words in text
    assert not any(slip in text for slip in ("NaN", "undefined", "null", "Infinity"))


@pytest.mark.parametrize("width", [1280, 340])
def test_long_labels_never_overlap(show, width):
    groups = [[f"{size}{at} " + "WIDE WORDS " * (1 + 3 * at) for at in range(size)] for size in range(2, 7)]
    page = show(mine(groups * 40, min_count=2, max_size=2), width)
    check_apart(page, 20, width)
    page.fill("#finder", "65 ")
    page.press("#finder", "Enter")
    check_apart(page, 6, width)


def check_apart(page, count, width):
    boxes = page.locator("#network .annotation .bg").evaluate_all("all => all.map(a => a.getBoundingClientRect())")
    assert len(boxes) == count
    for pair in combinations(boxes, 2):
        assert any(a["right"] <= b["left"] or a["bottom"] <= b["top"] for a, b in (pair, pair[::-1]))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
