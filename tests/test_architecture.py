"""Imports point down, and heavy libraries have one importer."""

import ast
import doctest

import pytest
from support import ROOT

import toolkit.mining
from toolkit.syntax import Sql
from toolkit.templates import render

TOP_DOWN = """
    __main__ cli __init__ shop mining results exporting loading report applying summary listings leaders stored spark
    store views columns algorithms job thresholds baskets source python_sources types memory kernels catalog database
    borrowed_settings files temporary connections templates syntax settings progress errors credentials"""
ONLY_IMPORTER = {"jinja2": "templates", "numba": "kernels", "pyspark": "spark", "typer": "cli"}


def imports():
    """(importing layer, imported module) for the whole package."""
    for path in (ROOT / "toolkit").rglob("*.py"):
        layer = path.relative_to(ROOT / "toolkit").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((layer, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((layer, f"{node.module}.{alias.name}") for alias in node.names)


def test_imports_point_down():
    layers = TOP_DOWN.split()
    for layer, module in imports():
        library, _, inside = module.partition(".")
        assert ONLY_IMPORTER.get(library, layer) == layer, f"{layer} imports {library}"
        if library == "toolkit":
            imported = inside.partition(".")[0] or "__init__"
            assert layers.index(imported) >= layers.index(layer), f"{layer} imports {module}"
        assert layer != "kernels" or not module.startswith(("duckdb", "toolkit.")) or "toolkit.kernels" in module


def test_templates_reject_bare_strings():
    assert render("store/sizes", itemsets=Sql("t")).count("FROM t ") == 1
    with pytest.raises(TypeError, match="quote it"):
        render("store/sizes", itemsets="t")


def test_the_docstring_example():
    assert tuple(doctest.testmod(toolkit.mining)) == (0, 1)
