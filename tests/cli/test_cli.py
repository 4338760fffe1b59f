"""The commands, as a user runs them."""

import csv
import inspect
import io
import json
import math
import os
import pty
import re
import stat
import subprocess
import sys

import duckdb
import pandas as pd
import pytest
import typer
from support import cli, command, make_db, parse, records, values

import toolkit
from toolkit.cli.app import app

pytestmark = pytest.mark.many_cases


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    done = cli("demo", cwd=folder)
    assert done.returncode == 0
    assert "synthetic" in done.stderr
    assert "=> {spaghetti}" in done.stdout
    return folder / "sales.duckdb"


def listed(*args):
    done = cli(*args, "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout, parse_constant=pytest.fail)


@pytest.mark.slow
def test_mine_ends_with_a_summary(shop):
    done = cli("mine", "--schema", "again", env=os.environ | {"TOOLKIT_DB": str(shop)})
    assert (done.returncode, done.stdout) == (0, "")
    for part in ("8,000 baskets", "--top 1000, which amounts to --min-count", "The best rules", "again.best_rules"):
        assert part in done.stderr
    summary = json.loads(cli("mine", "--db", shop, "--schema", "again", "--min-support", "1%", "--json").stdout)
    assert (summary["baskets"], summary["min_count"], len(summary["top_rules"])) == (8000, 80, 5)
    assert cli("mine", "--db", shop, "--schema", "again", "--quiet").stderr == ""


def test_no_itemsets_is_success_with_a_hint(shop):
    done = cli("mine", "--db", shop, "--schema", "again", "--min-support", "0.9")
    assert done.returncode == 0
    assert "Found 0 frequent itemsets" in done.stderr
    assert "lower threshold" in done.stderr


@pytest.mark.parametrize(
    ("baskets", "algorithm"), [("abc x50; ab", "apriori"), ("abcdefghijklmnopqrstuv x9", "fpgrowth")]
)
def test_a_small_job_never_imports_numba_unless_it_is_dense(tmp_path, baskets, algorithm):
    script = (
        "import sys, toolkit; summary = toolkit.mine(db=sys.argv[1], min_count=2).summary();"
        "print(summary['algorithm'], *sorted({'numba', 'pandas', 'sqlglot', 'pyspark'} & set(sys.modules)))"
    )
    path = make_db(tmp_path / "small.duckdb", parse(baskets))
    printed = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    assert printed == {"apriori": ["apriori"], "fpgrowth": ["fpgrowth", "numba"]}[algorithm]


@pytest.mark.slow
def test_rule_filters(shop):
    def rules(*flags):
        return listed("rules", "--db", shop, *flags)

    everything = rules()
    assert [rule["lift"] for rule in everything] == sorted((rule["lift"] for rule in everything), reverse=True)
    assert rules("--item", "gin") == [rule for rule in everything if "gin" in rule["antecedent"] + rule["consequent"]]
    assert rules("--if", "gin", "--then", "limes", "--where", "count > 100", "--limit", 1) == [
        next(r for r in everything if "gin" in r["antecedent"] and "limes" in r["consequent"] and r["count"] > 100)
    ]
    cli("mine", "--db", shop, "--schema", "weak", "--min-count", 40, "--min-confidence", 0, "--max-size", 2)
    negative = {rule["label"] for rule in rules("--schema", "weak") if rule["lift"] < 1}
    assert {rule["label"] for rule in rules("--schema", "weak", "--negative")} == negative != set()
    assert rules("--sort", "count", "--limit", 1)[0]["count"] == max(rule["count"] for rule in everything)
    assert all(rule["jaccard"] > 0.4 for rule in rules("--where", "jaccard > 0.4"))
    assert rules("--best", "--limit", 1)[0]["label"] == "{tomato sauce} => {spaghetti}"


def test_varied_rules_each_name_a_new_item(shop):
    named, expected = set(), []
    for rule in listed("rules", "--db", shop, "--best"):
        if not named >= (items := {*rule["antecedent"], *rule["consequent"]}):
            named |= items
            expected.append(rule["label"])
    for name in ("rules", "evaluate"):
        flags = ["--table", "baskets"] * (name == "evaluate")
        assert [row["label"] for row in listed(name, "--db", shop, "--best", "--varied", *flags)] == expected


def test_only_a_table_has_a_default_limit(shop):
    done = cli("itemsets", "--db", shop)
    assert len(done.stdout.splitlines()) == 21
    assert "first 20 rows" in done.stderr
    assert len(cli("itemsets", "--db", shop, "--format", "csv").stdout.splitlines()) > 500
    assert listed("itemsets", "--db", shop, "--kind", "border", "--limit", 1)[0].keys() == {"items", "label", "size"}


@pytest.mark.slow
def test_recommend_evaluate_and_status(shop):
    assert listed("recommend", "--db", shop, "gin", "limes")[0]["item"] == "tonic water"
    assert "'limez'" in cli("recommend", "--db", shop, "gin", "limez").stderr
    assert listed("recommend", "--db", shop, "gin", "limez") == listed("recommend", "--db", shop, "gin")
    for_all = listed("recommend", "--db", shop, "--table", "baskets", "--limit", 1)
    assert len({row["tid"] for row in for_all}) == len(for_all) > 5000
    [rule] = listed("evaluate", "--db", shop, "--where", "day >= '2026-07-01'", "--best", "--limit", 1)
    assert rule["count_after"] < rule["count_before"]
    assert rule["lift_after"] == pytest.approx(rule["lift_before"], rel=0.2)
    assert "8,000 baskets" in cli("status", "--db", shop).stdout
    assert json.loads(cli("status", "--db", shop, "--json").stdout)["passes"][2]["candidates"] == 56


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["mine", "--db", "typo.duckdb"], 1, "There is no database at"),
        (["mine", "--db", "sales.csv"], 1, "toolkit load sales.csv"),
        (["demo", "--db", "md:shop"], 2, "--db takes a local file"),
        (["demo", "--db", "s3://bucket/shop.duckdb"], 2, "--db takes a local file"),
        (["mine", "--table", "sales"], 1, "Give --table one of: baskets"),
        (["mine", "--item", "sku"], 1, "tid, item, store, day"),
        (["mine", "--min-support", "50"], 2, "use --min-count"),
        (["mine", "--min-count", "many"], 2, "--min-count"),
        (["mine", "--chunks", "3"], 2, "--chunks does not apply to auto"),
        (["mine", "--db", "new.duckdb", "--query", "FROM nowhere"], 1, "nowhere"),
        (["rules", "--schema", "other"], 1, "Run toolkit mine first"),
        (["rules", "--where", "lfit > 2"], 1, "Its columns are"),
        (["rules", "--sort", "lift; DROP TABLE baskets"], 2, "--sort must be"),
        (["rules", "--item", "gim"], 1, "The nearest are: 'gin'"),
        (["rules", "-o", "no/such/folder.csv"], 1, "a folder that exists"),
        (["itemsets", "--kind", "open"], 2, "'all', 'closed', 'maximal', 'border'"),
        (["evaluate"], 2, "--table, --where"),
        (["recommend", "limez"], 1, "The nearest are: 'limes'"),
        (["recommend"], 2, "Name the items"),
    ],
)
def test_errors(shop, tmp_path, arguments, code, message):
    done = cli(*arguments, cwd=tmp_path, env=os.environ | {"TOOLKIT_DB": str(shop)})
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_products_customers_and_money(shop):
    known = "--join products --join visits --label name --category category --customer customer --value price"
    assert "Joined visits on tid" in cli("mine", "--db", shop, "--schema", "known", *known.split()).stderr
    where = "--db", shop, "--schema", "known"
    assert cli("partners", "Gin", "--across", *where).stdout.splitlines()[1].split()[:3] == ["Gin", "2", "Limes"]
    [first] = listed("compare", "--by", "season", "--limit", "1", *where)
    assert (first["label"], first["segment"], first["differs"]) == ("{Cream} => {Strawberries}", "summer", True)


def test_the_demo_and_exports_never_replace_real_data(tmp_path, shop):
    path = make_db(tmp_path / "real.duckdb", parse("ab"))
    assert "your own baskets" in cli("demo", "--db", path).stderr
    assert "is a DuckDB database" in cli("rules", "--db", shop, "--format", "csv", "-o", path).stderr
    assert duckdb.connect(path).execute("SELECT count(*) FROM baskets").fetchall() == [(2,)]
    assert cli("demo", "--db", shop).returncode == 0


def test_exports_read_back_and_hold_no_formula(tmp_path):
    items = ["=1+1", "a,b", 'c"d', "-x", "line\nbreak", "007", "é", "@sum"]
    result = toolkit.mine([items[:4], items[3:], items[:2]], min_count=1)
    rules, expected = result.find_rules(), records(result.find_rules())
    assert math.inf in [rule["conviction"] for rule in expected]
    for ending in ("csv", "json", "parquet"):
        toolkit.export(rules, path := tmp_path / f"rules.{ending}")
        assert stat.S_IMODE(path.stat().st_mode) & 0o600 == 0o600
        readers = [records(duckdb.sql(f"FROM '{path}'"))]
        if ending != "json":
            how = {"engine": "pyarrow"} if pd.__version__ < "3" else {}  # as the manual says
            readers.append(getattr(pd, f"read_{ending}")(path, **how).to_dict("records"))
        else:
            assert list(pd.read_json(path)["conviction"]) == pytest.approx([rule["conviction"] for rule in expected])
        for rows in readers:
            read = json.loads if ending == "csv" else list
            assert [row | {side: read(row[side]) for side in ("antecedent", "consequent")} for row in rows] == expected
    by_formula = toolkit.mine(values("(1, '=a', '+s'), (1, '@b', '+s')", "tid, item, s"), by="s", min_count=1)
    toolkit.export(by_formula.recommend(["=a"]), written := io.BytesIO())
    [row] = csv.DictReader(io.StringIO(written.getvalue().decode()))
    assert (row["segment"], row["item"], row["label"]) == ("'+s", "'@b", "{=a} => {@b}")


def test_labels_cannot_drive_the_terminal(tmp_path):
    path = make_db(tmp_path / "odd.duckdb", [["\x1b[2Jwipe", "é"]] * 2)
    done = cli("mine", "--db", path, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert r"{\x1b[2Jwipe} => {é}" in done.stderr


def test_long_work_shows_progress_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    endless = "SELECT range AS tid, range AS item FROM range(1e12::BIGINT) WHERE hash(range) = 1"
    with subprocess.Popen(command("mine", "--db", tmp_path / "x.duckdb", "--query", endless), stderr=theirs) as process:
        os.close(theirs)
        try:
            assert b"read the source" in os.read(ours, 200)
        finally:
            process.kill()


def test_a_closed_pipe_is_no_error(shop):
    arguments = command("itemsets", "--db", shop, "--kind", "border", "--format", "json")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("arguments", [["rules"], ["status", "--json"], ["rules", "--format", "csv"]])
def test_a_pipe_closed_from_the_start(shop, arguments):
    with subprocess.Popen(command(*arguments, "--db", shop), stdout=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.wait() == 0


def test_an_absent_item_to_exclude_is_a_note(shop):
    done = cli("mine", "--db", shop, "--schema", "again", "--exclude", "POSTAGE", "--exclude", "milk")
    assert done.returncode == 0
    assert done.stderr.startswith("Note: --exclude changes nothing: no item is called 'POSTAGE'")
    assert "8,000 baskets and 55 items" in done.stderr


def test_a_bare_run_says_that_it_stopped_above_the_ties(tmp_path):
    done = cli("mine", "--db", make_db(tmp_path / "ties.duckdb", [list(range(16))] * 2 + [[0, 1]]))
    assert (done.returncode, "stopped above the ties" in done.stderr) == (0, True)
    assert "Found 3 frequent itemsets" in done.stderr


def test_version_and_grouped_help():
    assert cli("--version").stdout == f"toolkit {toolkit.__version__}\n"
    groups = re.split(r"(?m)^(\w[\w ]*):\n", cli("mine", "--help").stdout)
    assert "--min-support" in groups[groups.index("Thresholds") + 1]
    assert "fpgrowth" in groups[groups.index("Method") + 1]


@pytest.mark.parametrize("name", ["mine", "load"])
def test_every_flag_is_a_keyword(name):
    flags = {option.name for option in typer.main.get_command(app).commands[name].params} - {"as_json", "quiet"}
    assert flags == inspect.signature(getattr(toolkit, name)).parameters.keys() - {"source", "progress"}


@pytest.mark.slow
def test_partners_and_backtest(shop):
    assert [row["partner"] for row in listed("partners", "--db", shop, "gin", "--limit", 2)] == ["tonic water", "limes"]
    assert len({row["item"] for row in listed("partners", "--db", shop)}) == 56
    assert "avoided_pairs" in cli("rules", "--db", shop, "--negative").stderr
    cli("mine", "--db", shop, "--schema", "early", "--where", "day < '2026-10-01'")
    later = "backtest", "--db", shop, "--schema", "early", "--where", "day >= '2026-10-01'"
    ours, sellers = listed(*later)
    assert ours["hit_rate_low"] > sellers["hit_rate_high"]
    assert cli(*later).stderr == ""
    assert "overlap those that were mined" in cli(*later[:-1], "true").stderr
