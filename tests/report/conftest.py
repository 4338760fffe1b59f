"""The report in headless Chromium, with no network. Any console error or request fails a test."""

import os
import shutil
from itertools import count

import duckdb
import pytest
from playwright.sync_api import sync_playwright

import toolkit


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("TOOLKIT_NO_SKIPS") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens the report of a result, or an address, in a browser of its own. A narrow one is a phone, with touch."""
    contexts, faults, numbers = [], [], count()

    def opened(result, width=1280):
        address, is_phone = result, width < 500
        if not isinstance(result, str):
            result.report(path := tmp_path / f"report{next(numbers)}.html")
            address = path.as_uri()
        viewport = {"width": width, "height": 700}
        contexts.append(browser.new_context(offline=True, viewport=viewport, has_touch=is_phone, is_mobile=is_phone))
        page = contexts[-1].new_page()
        page.set_default_timeout(30_000)
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(tmp_path.as_uri()) or faults.append(request.url))
        page.goto(address)
        page.wait_for_selector("body.running")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def demo():
    """Its baskets alone."""
    return toolkit.mine(db=toolkit.demo(duckdb.connect()).connection)


@pytest.fixture(scope="module")
def stores(demo):
    """The demo by store, with all its attributes."""
    attributes = {"label": "name", "category": "category", "customer": "customer", "value": "price"}
    return toolkit.mine(db=demo.connection, join=["products", "visits"], by="store", schema="stores", **attributes)
