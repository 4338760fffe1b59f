"""Packages import only those below them, and a few rules keep the code easy to follow."""

import ast
import re
from collections import Counter

import pytest
from support import ROOT

from toolkit.db.quoting import Sql
from toolkit.db.templates import render

TOP_DOWN = [
    "cli",
    "demo_shop",
    "api",
    "result",
    "report",
    "results",
    "storage",
    "miners",
    "loading",
    "baskets",
    "db",
    "kernels",
    "common",
]
ONLY_IMPORTER = {"numba": "kernels", "pyspark": "miners", "typer": "cli"}
MODULES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "toolkit").rglob("*.py")}


def imports():
    """(importing package, imported module) for all the source."""
    for path, tree in MODULES.items():
        package = path.relative_to(ROOT / "toolkit").parts[0].removesuffix(".py")
        for node in ast.walk(tree) if package in TOP_DOWN else ():
            if isinstance(node, ast.Import):
                yield from ((package, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((package, f"{node.module}.{alias.name}") for alias in node.names)


def test_imports_point_down():
    assert {path.stem for path in (ROOT / "toolkit").glob("[a-z]*")} == {*TOP_DOWN, "py"}
    for package, module in imports():
        library, _, inside = module.partition(".")
        assert ONLY_IMPORTER.get(library, package) == package, f"{package} imports {library}"
        assert (package, library) != ("kernels", "duckdb")
        if library == "toolkit" and package != "cli":
            assert TOP_DOWN.index(inside.partition(".")[0]) >= TOP_DOWN.index(package), f"{package} imports {module}"


def test_no_class_name_is_defined_twice():
    names = Counter(node.name for tree in MODULES.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_only_storage_and_the_views_name_the_stored_tables():
    files = [*MODULES, *(ROOT / "sql").rglob("*.sql")]
    naming = {
        path.relative_to(ROOT).parts[1] for path in files if re.search("_toolkit_[a-z{]", path.read_text("utf-8"))
    }
    assert naming == {"storage", "views"}


def test_templates_reject_bare_strings():
    assert render("results/count", rows=Sql("t")).endswith("FROM t")
    with pytest.raises(TypeError, match="quote it"):
        render("results/count", rows="t")
    with pytest.raises(TypeError, match="quote it"):
        render("baskets/segments", rows=Sql("t"), keys=["tid"])
