"""Results of every format version open whole.

Each file of stored/ was written by the release that brought its format. It has BASKETS, mined into several schemas.
"""

import gzip
from pathlib import Path

import duckdb
import oracle
import pytest
from support import VIEWS, as_dict, cli, one, parse, rounded

import toolkit

BASKETS = parse("abc x30; ab x10; bc; Ad x20; d; e")
SCHEMAS = ["mined", "aimed", "closed", "maximal", "estimated", "queried"]


@pytest.fixture(params=sorted(Path(__file__).parent.glob("stored/*.gz")), ids=lambda path: path.name)
def path(request, tmp_path):
    (path := tmp_path / "old.duckdb").write_bytes(gzip.decompress(request.param.read_bytes()))
    return path


def test_every_view_has_the_rows_that_its_release_gave(path):
    content = path.read_bytes()
    with duckdb.connect(path, read_only=True) as connection:
        stored = connection.sql("SELECT schema_name, view_name FROM duckdb_views() WHERE NOT internal").fetchall()
        assert {schema for schema, _ in stored} == set(SCHEMAS)
        for schema, view in stored:
            result, then = toolkit.open(connection, schema), connection.table(f"{schema}.{view}")
            try:
                expected = [row.replace("hunter2", "***") for row in rounded(then)]
            except duckdb.InvalidInputException:
                with pytest.raises(toolkit.ToolkitError, match="Mine again"):
                    getattr(result, view)
            else:
                if view in ("rule_quality", "best_rules") and "evidence" not in then.columns:  # by a laxer test
                    assert set(rounded(result.best_rules.select("label"))) <= set(rounded(then.select("label")))
                    if view == "best_rules":
                        continue
                    then = then.select("* EXCLUDE (significant)")
                    expected = rounded(then)
                assert rounded(getattr(result, view).select(*then.columns)) == expected, view
    assert path.read_bytes() == content


@pytest.mark.slow
def test_the_commands_read_a_read_only_file(path):
    content = path.read_bytes()
    path.chmod(0o444)
    with toolkit.open(path) as result:
        assert as_dict(result.itemsets) == oracle.frequent(BASKETS, 2)
        assert len(result.evaluate("baskets")) == result.summary()["rules"] == 14
        assert one(result.find_rules(best=True, item="d", limit=1))["label"] == "{A} => {d}"
        aimed = toolkit.open(result.connection, "aimed")
        assert aimed.recommend(["a"]).project("item").fetchall() == [("c",), ("c",)]
    assert cli("report", "--db", path, "--schema", "queried", "-o", page := path.with_suffix(".html")).returncode == 0
    assert "hunter2" not in page.read_text("utf-8")
    assert path.read_bytes() == content


@pytest.mark.slow
def test_mining_again_replaces_our_views_and_no_other(path):
    with duckdb.connect(path) as connection:
        for schema in SCHEMAS[1:]:
            assert as_dict(toolkit.mine(db=connection, min_count=40, schema=schema).itemsets) == oracle.frequent(
                BASKETS, 40
            )
            assert all(connection.table(f"{schema}.{view}").columns for view in VIEWS)
        connection.execute("CREATE OR REPLACE VIEW mined.items AS SELECT 'FROM _toolkit_run' AS note")
        with pytest.raises(toolkit.ToolkitError, match="your own items,"):
            toolkit.mine(db=connection)
