"""Reading and driving the page."""


def rows(page, table="#rules tbody"):
    cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.locator(f"{table} tr").evaluate_all(cells)


def column(page, title):
    at = page.locator("#rules th").all_text_contents().index(title)
    return [row[at] for row in rows(page)]


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def pick(page, name):
    page.fill("#finder", name)
    page.press("#finder", "Enter")
    assert page.text_content("#item-name") == name


def partners(page):
    if page.is_visible("#all-partners"):
        page.click("#all-partners")
    return texts(page, "#partners .item")


def listed(page):
    """How many rules the filters leave."""
    return int(page.text_content("#download").split()[1].replace(",", ""))


def is_in_view(locator):
    """Whole on the screen, and under nothing."""
    return locator.evaluate(
        """node => {
            const { top, bottom, left, right } = node.getClientRects()[0];
            const bar = document.getElementById("filters");
            const ceiling = bar.contains(node) ? 0 : bar.getBoundingClientRect().bottom;
            return top >= ceiling - 1 && bottom <= innerHeight + 1 && left >= 0 && right <= innerWidth;
        }"""
    )
