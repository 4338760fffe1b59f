"""Prints the lowest version that pyproject.toml allows of each package that the product and its tests need."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [need for extra in ("spark", "test") for need in project["optional-dependencies"][extra]]
print(*sorted({need.replace(">=", "==") for need in project["dependencies"] + extras if ">=" in need}), sep="\n")
