"""Times `toolkit.load` against a bare `CREATE TABLE AS FROM read_csv(...)`, and takes its peak memory.

    python -m benchmarks.loading [--rows 10000000] [--repeat 3] [--case NAME...]

Each run is a fresh process that writes a new database file. The Python ratio leaves out imports. The CLI ratio
compares whole processes: `toolkit load`, and a script that imports DuckDB and runs the bare statement.
The file of baskets is compared with the bare read of the same items as (tid, item) rows.
"""

import argparse
import multiprocessing
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from toolkit.db.quoting import literal

_ITEM = "'item ' || hash(i) % 20000"
_OTHERS = (
    "hash(i, 1) % 9 AS quantity, hash(i, 2) % 9999 / 100 AS price, "
    "DATE '2020-01-01' + CAST(i // 10000 AS INTEGER) AS day"
)
_TWO_COLUMNS = {
    "all-integer": "i // 10 AS tid, hash(i) % 20000 AS item",
    "integer-key": f"i // 10 AS tid, {_ITEM} AS item",
    "text-key": f"'INV-' || i // 10 AS tid, {_ITEM} AS item",
}
_CASES = {  # the columns of the file that is read bare
    **{f"2-{name}": columns for name, columns in _TWO_COLUMNS.items()},
    **{f"5-{name}": f"{columns}, {_OTHERS}" for name, columns in _TWO_COLUMNS.items()},
    "baskets": _TWO_COLUMNS["integer-key"],
}
_QUIET = "SET enable_progress_bar = false"


def _write(case: str, rows: int, folder: Path) -> tuple[Path, Path]:
    """The file that is read bare, and the one that is loaded."""
    lines, baskets = folder / "lines.csv", folder / "baskets.csv"
    query = f"SELECT {_CASES[case]} FROM range({rows}) AS _(i)"
    duckdb.execute(f"{_QUIET}; COPY ({query}) TO {literal(lines)}")
    if case != "baskets":
        return lines, lines
    query = f"SELECT string_agg(item, ',') FROM ({query}) GROUP BY tid"
    duckdb.execute(f"COPY ({query}) TO {literal(baskets)} (HEADER false, QUOTE '', DELIMITER '|')")
    return lines, baskets


def _bare(file: Path) -> str:
    return f"{_QUIET}; CREATE TABLE baskets AS FROM read_csv({literal(file)})"


def _in_python(file: Path, db: Path, layout: str | None) -> None:
    """A load or, with no layout, the bare read."""
    import toolkit

    if layout:
        toolkit.load(file, db=db, layout=layout)
    else:
        with duckdb.connect(db) as connection:
            connection.execute(_bare(file))


def _as_command(file: Path, db: Path, layout: str | None) -> None:
    script = f"import duckdb; duckdb.connect({str(db)!r}).execute({_bare(file)!r}).close()"
    load = ["-m", "toolkit", "load", str(file), "--db", str(db), "--layout", str(layout), "--quiet"]
    subprocess.run([sys.executable, *(load if layout else ["-c", script])], check=True)


def _measure(run: Callable[[Path, Path, str | None], None], file: Path, layout: str | None) -> tuple[float, float]:
    """Seconds, and the peak megabytes of this process."""
    import toolkit.loading.pipeline  # noqa: F401 (so that it is not timed)

    db = file.with_suffix(".duckdb")
    began = time.perf_counter()
    run(file, db, layout)
    seconds = time.perf_counter() - began
    db.unlink()
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000_000], help="one size or several")
    parser.add_argument("--repeat", type=int, default=3, help="runs of each, of which the fastest counts")
    parser.add_argument("--case", nargs="+", choices=_CASES, default=list(_CASES), help="default: all")
    arguments = parser.parse_args()
    print("| Input | Rows | read_csv, s | load, s | Python ratio | CLI ratio | read_csv, MB | load, MB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    processes = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with processes, TemporaryDirectory() as folder:

        def best(*job: object) -> tuple[float, float]:
            return min(processes.submit(_measure, *job).result() for _ in range(arguments.repeat))

        for rows in arguments.rows:
            for case in arguments.case:
                lines, file = processes.submit(_write, case, rows, Path(folder)).result()
                layout = "baskets" if case == "baskets" else "lines"
                (bare, bare_peak), (seconds, peak) = best(_in_python, lines, None), best(_in_python, file, layout)
                cli_ratio = best(_as_command, file, layout)[0] / best(_as_command, lines, None)[0]
                print(
                    f"| {case} | {rows:,} | {bare:.2f} | {seconds:.2f} | {seconds / bare:.2f} | {cli_ratio:.2f} "
                    f"| {bare_peak:.0f} | {peak:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
