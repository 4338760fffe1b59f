"""The manual's examples run, and it names every command, flag, view and column."""

import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import typer
from support import DATA, PAIR_VIEWS, ROOT, VIEWS, cli, mine, needs_data

import toolkit
from toolkit.cli.app import app

pytestmark = pytest.mark.slow

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "datasets" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES if page.name != "CHANGELOG.md")
NEEDS_A_SERVER = {"spark.md", "pipelines.md"}  # test_spark.py and test_other_systems.py cover them


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_run_and_links_resolve(page, tmp_path):
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), anchor
    if page.name in NEEDS_A_SERVER:
        return
    for folder in ("datasets", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # Installing and benchmarking are not examples of use.
    commands = re.sub(r"(?m)^(python3? -m|pip |\. ).*$", "", "".join(blocks(page, "sh")))
    if page.name == "README.md":
        commands = "toolkit demo\n" + commands
    for script in (["bash", "-ec", commands], [sys.executable, "-c", "".join(blocks(page, "python"))]):
        done = subprocess.run(script, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    for query in blocks(page, "sql"):
        with duckdb.connect(tmp_path / "sales.duckdb") as connection:
            assert connection.execute(query).fetchall()


@needs_data
def test_the_readme_shows_real_output(tmp_path):
    (tmp_path / "groceries.csv").symlink_to(DATA / "files" / "groceries.csv")
    [session] = blocks(ROOT / "README.md", "console")
    for step in session.split("$ toolkit ")[1:]:
        arguments, _, shown = step.partition("\n")
        assert cli(*arguments.split(), cwd=tmp_path).stderr.startswith(shown)


def test_every_command_and_flag_is_documented():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"toolkit {name}" in MANUAL
        for flag in (flag for option in command.params for flag in option.opts + option.secondary_opts):
            assert not flag.startswith("--") or re.search(rf"`{flag}[` ]", MANUAL), f"{name} {flag}"


def test_every_view_column_and_public_name_is_documented():
    result = mine(
        query="SELECT 1 AS tid, unnest([1, 2]) AS item, 0 AS store",
        by="store",
        min_count=1,
        partners=1,
        **dict.fromkeys(["label", "category", "customer", "value"], "store"),
    )
    relations = [
        *(getattr(result, view) for view in VIEWS + PAIR_VIEWS),
        result.recommend([1]),
        result.backtest(query="SELECT 2 tid, unnest([1, 2]) item, 0 store"),
        result.evaluate(query="SELECT 1 tid, 1 item, 0 store"),
    ]
    members = [name for name in dir(result) if not name.startswith("_")]
    for name in {*members, *toolkit.__all__, *(column for relation in relations for column in relation.columns)}:
        assert re.search(rf"`(toolkit\.)?{name}[`(]", MANUAL), name
