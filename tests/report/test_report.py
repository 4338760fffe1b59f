"""The report file and the notebook summary, without a browser."""

import base64
import gzip
import json
import random
import re
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import duckdb
import oracle
import pytest
from support import as_dict, as_rules, cli, make_db, mine, parse, records

import toolkit
from toolkit.report import contents, payload

pytestmark = pytest.mark.many_cases

SHOP = parse("abc x30; ab x20; de x25; a x5; c x10; f x60")


def by_row(table):
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


@pytest.fixture
def written(tmp_path):
    """The data inside a result's report, with items spelled out."""

    def write(result):
        path = tmp_path / "report.html"
        result.report(path)
        assert path.stat().st_size < 5_000_000
        packed = re.search(r'<script id="data"[^>]*>(.*?)</script>', path.read_text("utf-8"))[1]
        data = json.loads(gzip.decompress(base64.b64decode(packed)))
        items = {item["id"]: item | {"item": data["names"]["item"][item["name"]]} for item in by_row(data["items"])}
        findings = by_row(data["findings"])
        for finding in findings:
            finding["segment"] = items[finding["antecedent"][0]]["segment"]
            for side in ("antecedent", "consequent"):
                if len(finding[side]) == 1 and finding.get(f"{side}_count") is None:
                    finding[f"{side}_count"] = items[finding[side][0]]["count"]
            finding["sides"] = tuple(
                tuple(items[id]["item"] for id in finding[side]) for side in ("antecedent", "consequent")
            )
        kinds = {kind: [one for one in findings if one["kind"] == kind] for kind in ("rule", "partner", "itemset")}
        return SimpleNamespace(data=data, items=list(items.values()), **kinds)

    return write


def counts_of(rules):
    return {rule["sides"]: (rule["count"], rule["antecedent_count"], rule["consequent_count"]) for rule in rules}


@pytest.mark.parametrize(
    "options", [{}, {"target": "b"}, {"algorithm": "sample", "sample_fraction": 0.5, "no_verify": True}]
)
def test_a_small_result_is_shown_whole(written, options):
    result = mine(SHOP, min_count=10, **options)
    report = written(result)
    assert counts_of(report.rule) == as_rules(result.rules) != {}
    assert not any(item.get("rules_left_out") or item["has_unseen"] for item in report.items)
    assert {item["item"] for item in report.items} == set("abcdef")


def test_the_best_rules_come_first_and_every_rule_has_its_verdict(written):
    result = mine(SHOP, min_count=10)
    rules, best = written(result).rule, list(as_rules(result.best_rules))
    assert [rule["sides"] for rule in rules[: len(best)]] == best != []
    assert {rule["sides"]: (rule["verdict"], rule["expected"]) for rule in rules} == {
        (tuple(rule["antecedent"]), tuple(rule["consequent"])): (
            rule["verdict"],
            pytest.approx(rule["expected_count"], 1e-4),
        )
        for rule in records(result.rule_quality)
    }


@pytest.mark.parametrize("keep", ["closed", "maximal"])
def test_without_rules_it_holds_the_itemsets(written, keep):
    result = mine(SHOP, min_count=10, keep=keep)
    assert {one["sides"][0]: one["count"] for one in written(result).itemset} == as_dict(result.itemsets)


def test_of_many_itemsets_each_item_keeps_its_most_frequent(written, monkeypatch):
    monkeypatch.setattr(contents, "_ITEMSETS", 1)
    report = written(mine(parse("ab x9; cd x5; abc x2; ac x1"), min_count=2, keep="closed"))
    assert {"".join(one["sides"][0]) for one in report.itemset} == {"ab", "cd", "a", "c"}
    assert {item["item"] for item in report.items if item["has_unseen"]} == set("abc")


@pytest.mark.parametrize("seed", range(8))
def test_each_item_gets_a_share_and_knows_what_it_lacks(written, monkeypatch, seed):
    monkeypatch.setattr(payload, "MOST_FINDINGS", 110)
    result = mine(oracle.random_baskets(seed, 60, 9) + parse("yz x3"), min_count=2, partners=3)
    report = written(result)
    held = Counter(item for rule in report.rule for side in rule["sides"] for item in side)
    in_all = Counter(item for sides in as_rules(result.rules) for side in sides for item in side)
    assert set(held) == set(in_all)
    assert held + Counter({item["item"]: item["rules_left_out"] or 0 for item in report.items}) == in_all
    firsts = {
        ((item,), (partner,)) for item, partner in result.partners.filter("rank = 1").select("item, partner").fetchall()
    }
    assert firsts <= {one["sides"] for one in report.partner}


def test_from_millions_of_rules_it_holds_a_bounded_part(written, monkeypatch):
    monkeypatch.setattr(contents, "_SPLITS", 5000)
    report = written(mine([list("abcdefghijklmnop")] * 3 + [["y", "z"]] * 3, min_count=2))  # of 3**16 - 2**17 + 3 rules
    assert (report.data["largest"], len(report.rule)) == (3, 120 * 2 + 560 * 6 + 2)
    assert {item["item"] for item in report.items if not item["has_unseen"]} == {"y", "z"}


@pytest.mark.parametrize("options", [{}, {"target": "a"}])
def test_segments_share_the_room_by_their_items(written, monkeypatch, options):
    monkeypatch.setattr(payload, "MOST_FINDINGS", 40)
    large = "SELECT 'large' AS store, range AS tid, unnest(split('abcdefgh', '')) AS item FROM range(9)"
    query = f"{large} UNION ALL SELECT NULL, range, unnest(['a', 'y']) FROM range(2)"
    result = mine(query=query, by="store", min_count=2, **options)
    rules = written(result).rule
    large, small = (counts_of(rule for rule in rules if rule["segment"] == segment) for segment in (0, 1))
    assert small != {} and small.items() <= as_rules(result.rules.filter("segment IS NULL")).items()
    assert large.items() < as_rules(result.rules.filter("segment = 'large'")).items()
    assert len(large) >= 38


@pytest.mark.slow
def test_long_names_leave_room_for_fewer_rules(written):
    chance = random.Random(1)
    baskets = [[chance.randbytes(2000).hex() for _ in "ab"] for _ in range(1000)] * 2
    report = written(mine(baskets, min_count=2))
    assert 500 < len(report.rule) == 2000 - report.data["left_out"]["rules_left_out"][0] < 2000


def test_if_segments_do_not_fit_the_largest_stay(written, monkeypatch):
    monkeypatch.setattr(payload, "_BYTES", 1500)
    query = "SELECT a.range AS store, b.range AS tid, unnest(['a', 'b']) AS item FROM range(61) a, range(a.range) b"
    data = written(mine(query=query, by="store", min_count=1)).data
    names = list(map(int, data["segments"]["name"]))
    assert data["segmentCount"] == 60 > len(names) > 1
    assert names == list(range(60, 60 - len(names), -1))


def test_the_callers_transaction_survives_a_source_that_is_gone(written, tmp_path):
    source, connection = tmp_path / "lines.csv", duckdb.connect()
    source.write_text("tid,item\n1,a\n1,b\n")
    result = toolkit.mine(query=f"FROM '{source}'", db=connection, min_count=1)
    source.unlink()
    connection.execute("BEGIN; CREATE TABLE mine AS SELECT 1 AS one")
    assert str(source) in "".join(written(result).data["lookup"])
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


def test_starting_up_imports_nothing_of_the_report():
    code = "import sys, toolkit.cli.app; print({'toolkit.report'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_notebook_shows_the_best_rules_as_text():
    html = mine([["<i>", "b"]] * 30 + [["b"]] * 10 + [["c", str(n)] for n in range(60)], min_count=2)._repr_html_()
    text = " ".join(re.sub("<[^>]*>", "", html).split())
    assert "100% of baskets with &lt;i&gt; also hold b. 3.0 times as often as expected; 30 baskets." in text
    assert "The best of 2 rules" in text
    assert len(html) < 2000
    assert "no rules, because only closed" in mine(SHOP, min_count=10, keep="closed")._repr_html_()


def test_a_closed_result_falls_back_on_repr():
    with toolkit.mine([["a"]], min_count=1) as result:
        assert "Mined 1 basket" in result._repr_html_()
    assert result._repr_html_() is None


def test_names_are_shown_and_ids_are_queried(written):
    lines = "SELECT tid, unnest([7, 8]) AS item, unnest(['tea', 'milk']) AS name FROM range(5) AS r(tid)"
    result = mine(query=lines, label="name", min_count=1)
    assert written(result).data["names"] == {"item": ["7", "8"], "label": ["tea", "milk"]}
    assert "<b>tea</b>" in result._repr_html_()
