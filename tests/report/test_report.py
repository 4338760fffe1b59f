"""The report file and the notebook summary, without a browser."""

import json
import random
import re
import subprocess
import sys

import duckdb
import pytest
from support import as_dict, as_rules, cli, make_db, mine, parse, records

import toolkit
from toolkit.report import contents, payload

pytestmark = pytest.mark.many_cases

SHOP = parse("abc x30; ab x20; de x25; a x5; c x10; f x60")


@pytest.fixture
def written(tmp_path):
    """The data inside a result's report."""

    def write(result):
        path = tmp_path / "report.html"
        result.report(path)
        assert path.stat().st_size < 5_000_000
        return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', path.read_text("utf-8"))[1])

    return write


def rules_of(data, segment):
    def spelled(items):
        return tuple(data["labels"][item] for item in items)

    return {(spelled(rule[0]), spelled(rule[1])): tuple(rule[2:5]) for rule in segment["rules"]}


@pytest.mark.parametrize(
    "options", [{}, {"target": "b"}, {"algorithm": "sample", "sample_fraction": 0.5, "no_verify": True}]
)
def test_a_small_result_is_shown_whole(written, options):
    result = mine(SHOP, min_count=10, **options)
    data = written(result)
    [segment] = data["segments"]
    assert rules_of(data, segment) == as_rules(result.rules) != {}
    assert (segment["among"], data["origin"]) == (len(segment["rules"]), None)


def test_the_best_rules_come_first_in_their_order(written):
    result = mine(SHOP, min_count=10)
    data, best = written(result), list(as_rules(result.best_rules))
    [segment] = data["segments"]
    assert list(rules_of(data, segment))[: len(best)] == best
    assert sum(rule[5] is not None for rule in segment["rules"]) == segment["bestAmong"] == len(best) > 0
    assert [{data["labels"][item] for item in group["items"]} for group in segment["groups"]] == [set("de"), set("ab")]


@pytest.mark.parametrize("keep", ["closed", "maximal"])
def test_without_rules_it_holds_the_itemsets(written, keep):
    result = mine(SHOP, min_count=10, keep=keep)
    data = written(result)
    shown = {items: counts[0] for (items, _), counts in rules_of(data, data["segments"][0]).items()}
    assert shown == as_dict(result.itemsets)


def test_from_a_million_rules_it_holds_a_bounded_part(written):
    result = mine([list("abcdefghijklmnopq")] * 3 + [["z"]] * 3, min_count=2, algorithm="apriori")
    data = written(result)  # of 3**17 - 2**18 + 1 rules
    [segment] = data["segments"]
    assert data["origin"] == {"itemsets": 136 + 680 + 2380, "size": 4}
    assert (len(segment["rules"]), segment["among"]) == (5000, 136 * 2 + 680 * 6 + 2380 * 14)


@pytest.mark.parametrize("options", [{}, {"target": "a"}])
def test_a_large_segment_does_not_crowd_out_a_small_one(written, monkeypatch, options):
    monkeypatch.setattr(contents, "_ITEMSETS", 10)
    large = "SELECT 'large' AS store, range AS tid, unnest(split('abcdefghij', '')) AS item FROM range(9)"
    query = f"{large} UNION ALL SELECT NULL, range, unnest(['a', 'y']) FROM range(2)"
    result = mine(query=query, by="store", min_count=2, **options)
    data = written(result)
    large, small = data["segments"]
    assert data["origin"] == {"itemsets": 50, "size": 4}
    assert rules_of(data, small) == as_rules(result.rules.filter("segment IS NULL")) != {}
    assert rules_of(data, large).items() < as_rules(result.rules.filter("segment = 'large'")).items()


def test_long_labels_leave_room_for_fewer_rules(written):
    chance = random.Random(1)
    baskets = [[chance.randbytes(1000).hex() for _ in "ab"] for _ in range(1000)] * 2
    [segment] = written(mine(baskets, min_count=2))["segments"]
    assert 100 < len(segment["rules"]) < segment["among"] == 2000


def test_if_segments_do_not_fit_the_largest_stay(written, monkeypatch):
    monkeypatch.setattr(payload, "_BYTES", 5000)
    query = "SELECT a.range AS store, b.range AS tid, unnest(['a', 'b']) AS item FROM range(61) a, range(a.range) b"
    data = written(mine(query=query, by="store", min_count=1))
    names = [int(segment["name"]) for segment in data["segments"]]
    assert data["segmentCount"] == 60 > len(names) > 1
    assert names == list(range(61 - len(names), 61))


def test_the_callers_transaction_survives_a_source_that_is_gone(written, tmp_path):
    source, connection = tmp_path / "lines.csv", duckdb.connect()
    source.write_text("tid,item\n1,a\n1,b\n")
    result = toolkit.mine(query=f"FROM '{source}'", db=connection, min_count=1)
    source.unlink()
    connection.execute("BEGIN; CREATE TABLE mine AS SELECT 1 AS one")
    assert str(source) in "".join(written(result)["lookup"])
    assert records(connection.sql("FROM mine")) == [{"one": 1}]
    assert connection.sql("FROM duckdb_tables() WHERE temporary").fetchall() == []


def test_the_command(tmp_path):
    db, page = make_db(tmp_path / "shop.duckdb", SHOP), tmp_path / "shop.html"
    toolkit.mine(db=db, min_count=10, schema="other").close()
    unmined = cli("report", "--db", db, "-o", page)
    assert (unmined.returncode, page.exists()) == (1, False)
    assert "--schema one of: other" in unmined.stderr
    done = cli("report", "--db", db, "-o", page, "--schema", "other")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Mined 150 baskets with 6 different items from the table <b>baskets</b>." in page.read_text("utf-8")


def test_a_missing_library_names_the_extra_and_spares_notebooks(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    result = mine(SHOP, min_count=10)
    with pytest.raises(toolkit.ToolkitError, match=r"needs plotly\..*\[report\]"):
        result.report(tmp_path / "report.html")
    assert list(tmp_path.iterdir()) == []
    assert "150 baskets" in result._repr_html_()


def test_starting_up_imports_nothing_of_the_report():
    code = "import sys, toolkit.cli.app; print({'plotly', 'networkx', 'toolkit.report'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_notebook_shows_the_best_rules_as_text():
    html = mine([["<i>", "b"]] * 30 + [["b"]] * 10 + [["c", str(n)] for n in range(60)], min_count=2)._repr_html_()
    text = " ".join(re.sub("<[^>]*>", "", html).split())
    assert "100% of baskets with &lt;i&gt; also hold b, 2.5 times the usual rate; 30 baskets." in text
    assert "The best of 2 rules" in text
    assert len(html) < 2000
    assert "no rules, because only closed" in mine(SHOP, min_count=10, keep="closed")._repr_html_()


def test_a_closed_result_falls_back_on_repr():
    with toolkit.mine([["a"]], min_count=1) as result:
        assert "Mined 1 basket" in result._repr_html_()
    assert result._repr_html_() is None


def test_names_are_shown_and_ids_are_queried(written):
    lines = "SELECT tid, unnest([7, 8]) AS item, unnest(['tea', 'milk']) AS name FROM range(5) AS r(tid)"
    data = written(mine(query=lines, label="name", min_count=1))
    assert dict(zip(data["labels"], data["literals"], strict=True)) == {"tea": "'7'", "milk": "'8'"}
