"""Taking the rules away: to a spreadsheet, and on paper."""

import csv
import io

import pypdf
import pytest
from report_support import listed, pick
from support import mine, records

import toolkit

pytestmark = pytest.mark.slow


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    content = download.value.path().read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_csv_has_every_filtered_rule(show, stores):
    page = show(stores)
    page.select_option("#segment", label="Harbour")
    pick(page, "Spaghetti")
    page.click("#rules th >> text=Baskets")
    found = downloaded(page)
    views = [
        stores.find_rules(best=best, item="Spaghetti", where="segment = 'Harbour' AND verdict <> ''") for best in (0, 1)
    ]
    wanted = {
        (" + ".join(rule["antecedent"]), " + ".join(rule["consequent"])): rule
        for view in views
        for rule in records(view)
    }
    assert len(found) == len(wanted) > 15
    assert [int(row["count"]) for row in found] == sorted((rule["count"] for rule in wanted.values()), reverse=True)
    for row in found:
        rule = wanted[row["antecedent_id"], row["consequent_id"]]
        assert (row["segment"], row["verdict"]) == ("Harbour", rule["verdict"])
        assert f"{{{row['antecedent']}}} => {{{row['consequent']}}}".replace(" + ", ", ") == rule["label"]
        for figure in ("support", "confidence", "lift", "expected_count", "adjusted_lift", "customers", "extra_value"):
            assert float(row[figure]) == pytest.approx(rule[figure], rel=2e-4)


def test_formulas_stay_text_as_in_an_export(show):
    names = ["=1+1", "+cmd", "-2", "@SUM(A1)", " =A1", "a;=B2", "\uff1d1", 'say "é", then\n=go']
    result = mine([[name, "plain"] for name in names], min_count=1)
    exported = io.BytesIO()
    toolkit.export(result.items, exported)
    safe = {row["item"] for row in csv.DictReader(io.StringIO(exported.getvalue().decode(), newline=""))}
    assert {row["antecedent"] for row in downloaded(show(result))} == safe
    assert safe & set(names) == set()


def printed(page, paper):
    sheets = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return ["".join(sheet.extract_text().split()) for sheet in sheets]


@pytest.mark.parametrize(("width", "paper", "printable"), [(375, "A5", 520), (960, "A4", 718), (1600, "Letter", 740)])
def test_paper_has_whole_names_the_chosen_rules_and_no_controls(show, width, paper, printable):
    names = [f"NUMBER {at:02} OF A RANGE OF PRODUCTS WITH RATHER LONG NAMES END{at:02}" for at in range(40)]
    page = show(mine([[name, "bag"] for name in names] * 3 + [["x", "y"]] * 50, min_count=2), width)
    pick(page, "bag")
    page.fill("#search", "range")
    page.click("#rules tbody .rank")
    sheets = printed(page, paper)
    text = "".join(sheets)
    assert listed(page) == 40
    assert all("".join(name.split()) in text.partition("Therules")[2] for name in names)
    assert "Search:range" in sheets[0]
    assert text.count("Notamongthebest:") == sheets[0].count("Notamongthebest:") == 1
    assert not any(
        control in text for control in ("Next", "Download", "Bestrulesonly", "Whatgoeswith", "Show32", "SQL")
    )
    assert (page.locator("#rules tbody tr").count(), page.is_visible("#detail #verdict")) == (15, True)

    page.emulate_media(media="print")
    page.set_viewport_size({"width": printable, "height": 700})
    assert page.evaluate("getComputedStyle(document.getElementById('detail'), '::backdrop').display") == "none"
    is_clipped = "node => node.scrollWidth > node.clientWidth + 1 && node.clientWidth > 0"
    assert page.locator("html, main, main *:not(svg *)").evaluate_all(f"all => all.filter({is_clipped}).length") == 0
