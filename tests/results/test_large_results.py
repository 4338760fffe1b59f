"""Commands whose work must follow their answer. Each would pass DuckDB's memory limit here, or never end."""

import duckdb
import pytest
from support import records

import toolkit

pytestmark = pytest.mark.slow


def mined_then_limited(source=None, **options):
    result = toolkit.mine(source, algorithm="fpgrowth", **options)
    result.connection.execute("SET memory_limit = '600MB'; SET temp_directory = ''")
    return result


def test_a_cart_among_many_segments():
    query = "SELECT range AS tid, unnest([1, 2, 3]) AS item, range AS store FROM range(30000)"
    suggested = mined_then_limited(query=query, by="store", min_count=1).recommend([1, 2])
    assert suggested.aggregate("count(*), count(DISTINCT segment), min(item)").fetchall() == [(30_000, 30_000, 3)]


def test_a_long_cart():
    result = mined_then_limited([list(range(20))] * 2, min_count=2)
    assert result.recommend(range(19)).project("item, antecedent").fetchall() == [(19, [0])]


def test_long_labels(tmp_path):
    result = mined_then_limited([[letter * 100_000 for letter in "abcdefghijklmnopqrst"]] * 3, min_count=2, max_size=3)
    assert len(result.summary()["top_rules"]) == 5
    assert len(result.find_rules(varied=True, limit=5).fetchall()) == 5
    result.report(tmp_path / "report.html")


def test_the_border_of_many_frequent_items():
    result = mined_then_limited(query="SELECT range AS tid, range AS item FROM range(300000)", min_count=1)

    def listed(**how):
        return [row["items"] for row in records(result.find_itemsets("border", **how))]

    assert listed(limit=3) == [[0, 1], [0, 2], [0, 3]]
    assert listed(item=1, limit=3) == [[0, 1], [1, 2], [1, 3]]
    assert listed(where="size <> 2") == []
    with pytest.raises(duckdb.Error, match="The border holds over"):
        listed()


def test_the_best_rules_of_a_result_with_hundreds_of_millions_of_rules():
    """Eighteen items that always go together. Only their pairs earn their place."""
    result = mined_then_limited([list(range(18)), list(range(100, 118))] * 200, min_count=200)
    assert len(result.find_rules(best=True, item=3)) == 2 * 17
    assert len(result.best_rules) == 2 * 18 * 17
