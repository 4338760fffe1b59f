"""Finding, filtering and moving about, with a mouse, a keyboard and a finger."""

import pytest
from playwright.sync_api import expect
from report_support import column, is_in_view, listed, pick, rows, texts
from support import mine

pytestmark = pytest.mark.slow

PHONE = 375
NAMES = ["DOTCOM POSTAGE"] * 3 + ["POSTAGE", "RED MUG", "Blue mug", "LUNCH BAG  BLACK", "Crème Brûlée", "Smørrebrød"]
NAMES += ["PINK  PLATE", "PINK PLATE", "Weißbier"]


@pytest.fixture
def shop(show):
    return show(mine([[name, "bag"] for name in NAMES] * 2 + [["x", "y"]] * 9, min_count=2))


def test_the_name_that_is_meant_is_picked(shop):
    for typed, name in {
        "POSTAGE": "POSTAGE",
        " postage ": "POSTAGE",
        "lunch bag black": "LUNCH BAG  BLACK",
        "black lunch": "LUNCH BAG  BLACK",
        "CREME  BRULEE": "Crème Brûlée",
        "smorrebrod": "Smørrebrød",
        "weissbier": "Weißbier",
        "PINK  PLATE": "PINK  PLATE",
        "PINK PLATE": "PINK PLATE",
    }.items():
        shop.fill("#finder", typed)
        shop.press("#finder", "Enter")
        assert (shop.text_content("#item-name"), texts(shop, "#partners .item")) == (name, ["bag"])


@pytest.mark.parametrize(
    ("typed", "names"), [("mug", {"RED MUG", "Blue mug"}), ("pink plate", {"PINK  PLATE", "PINK PLATE"})]
)
def test_otherwise_there_is_a_list_which_stays(shop, typed, names):
    shop.fill("#finder", typed)
    shop.press("#finder", "Enter")
    shop.click("h1")
    assert (shop.is_visible("#item"), shop.is_visible("#options")) == (False, True)
    offered = texts(shop, "#options .name")
    assert set(offered) == names
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        shop.press("#finder", key)
    assert (shop.text_content("#item-name"), shop.is_visible("#options")) == (offered[1], False)
    shop.fill("#finder", "teapot")
    assert shop.inner_text("#options-note") == "No item has such a name."


def test_search_sort_and_paging(show, demo):
    page = show(demo)
    page.click("#next")
    assert (page.text_content("#range").split()[0], rows(page)[0][0]) == ("16\N{EN DASH}30", "16")
    page.fill("#search", "TONIC lime")
    found = demo.rule_quality.filter("label LIKE '%tonic%' AND label LIKE '%lime%'")
    assert page.locator("#scatter circle").count() == listed(page) == len(found) > 2
    for extreme in ("max", "min"):
        page.click("#rules th >> text=Adjusted lift")
        [(lift,)] = found.aggregate(f"{extreme}(adjusted_lift)").fetchall()
        assert float(column(page, "Adjusted lift")[0][:-1]) == pytest.approx(lift, abs=0.051)
    page.fill("#search", "")
    page.check("#only-best")
    assert listed(page) == len(demo.best_rules)


@pytest.mark.parametrize("width", [1280, PHONE])
def test_an_item_is_picked_anywhere_and_stays_picked(show, demo, width):
    page = show(demo, width)
    press = "tap" if width == PHONE else "click"
    for selector in (
        "#items .fill",
        "#items .name",
        "#cards .item",
        "#network .item",
        "#rules .item",
        "#avoided .item",
    ):
        target = page.locator(selector).nth(1)
        name = page.locator(selector.replace(".fill", ".name")).nth(1).text_content()
        getattr(target, press)()
        page.wait_for_timeout(400)  # a phone sends its click late
        assert (page.text_content("#picked"), is_in_view(page.locator("#item-name"))) == (name, True)
        assert all(name in "".join(row) for row in rows(page))
        getattr(page, press)("#picked")
    getattr(page, press)("#finder")
    getattr(page, press)("#options li >> text=spaghetti")
    assert page.text_content("#picked") == "spaghetti"
    getattr(page.locator("#scatter circle").last, press)()
    expect(page.locator("#detail")).to_contain_text("tomato sauce")


def state(page):
    controls = [page.input_value(control) for control in ("#segment", "#search", "#categories")]
    shown = [texts(page, part) for part in ("#in-force button", "#range", "th[aria-sort]", "dialog[open] #verdict")]
    return controls, shown, page.is_checked("#only-best"), rows(page)


def test_reloading_going_back_and_a_link_give_the_same_view(show, stores):
    page = show(stores)
    states = [state(page)]
    for step in [
        lambda: page.select_option("#segment", label="Harbour"),
        lambda: page.click("#rules th >> text=Baskets"),
        lambda: page.click("#next"),
        lambda: pick(page, "Spaghetti"),
        lambda: page.locator("#search").press_sequentially("tomato"),
        lambda: page.check("#only-best"),
        lambda: page.select_option("#categories", "across"),
        lambda: page.click("#partners .evidence"),
    ]:
        step()
        states.append(state(page))
        assert states[-1] != states[-2]
        page.reload()
        page.wait_for_selector("body.running")
        assert state(page) == states[-1]
    assert state(show(page.url)) == states[-1]
    for earlier in reversed(states[:-1]):
        page.go_back()
        assert state(page) == earlier
    page.go_forward()
    assert state(page) == states[1]
    page.goto(page.url.partition("#")[0] + "#segment=Moon&item=cheese%&sort=x&page=-4&categories=y&if=z")
    assert state(page) == states[0]


@pytest.mark.parametrize("width", [1280, PHONE])
def test_filters_stay_and_can_be_seen(show, width):
    lines = "SELECT s AS store, range AS tid, unnest(if(range % 2 = 0, ['a', 'b'], ['c', 'd'])) AS item"
    stores = "FROM (VALUES ('big', 200), ('tiny', 4)) AS t(s, n), range(n)"
    page = show(mine(query=f"{lines} {stores}", by="store", min_count=2), width)
    page.check("#only-best")
    for store, rules in [("tiny", 0), ("big", 4)]:
        page.select_option("#segment", label=store)
        assert (page.is_checked("#only-best"), listed(page)) == (True, rules)
    page.fill("#search", "c")
    pick(page, "a")
    assert texts(page, "#in-force button") == ["a", "Search: c", "Best rules only"]
    assert all(map(is_in_view, page.locator("#in-force button").all()))
    assert texts(page, "#partners .item") == ["b"]
    assert "Search: c" in page.inner_text("#scatter-note")
    page.click("#searched")
    assert (page.input_value("#search"), page.locator("#scatter circle").count()) == ("", 2)


@pytest.mark.parametrize("width", [1280, PHONE])
def test_the_focus_and_a_new_page_are_in_view(show, demo, width):
    page = show(demo, width)
    page.check("#only-best")
    page.focus("#next")
    for _ in range(50):
        page.keyboard.press("Shift+Tab")
        assert is_in_view(page.locator(":focus"))
    for button, rank in [("#next", "16"), ("#next", "31"), ("#previous", "16")]:
        (page.tap if width == PHONE else page.click)(button)
        first = page.locator("#rules tbody tr").first
        expect(first).to_be_focused()
        assert (rows(page)[0][0], is_in_view(first)) == (rank, True)
    page.keyboard.press("Enter")
    expect(page.locator("#detail")).to_be_visible()
    page.keyboard.press("Escape")
    expect(first).to_be_focused()
