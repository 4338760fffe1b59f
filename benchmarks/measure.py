"""Runs each contender in a process of its own, and prints the comparisons as Markdown."""

import json
import math
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks import data


class Timing(NamedTuple):
    seconds: float
    peak: int = 0  # bytes
    answer: list | None = None  # None: it ran out of time, and `seconds` is a lower bound; or it failed


@dataclass
class Bench:
    folder: Path | None  # of basket files
    work: Path
    rows: int | None
    timeout: float
    only: str

    def files(self):
        return data.files(self.folder) if self.folder else []

    def named(self, pattern):
        return sorted(self.folder.rglob(pattern)) if self.folder else []

    def chosen(self, inputs):
        return [source for source in inputs if self.only.lower() in source.name.lower()]

    @contextmanager
    def copy(self, source):
        """A database with the input alone in it."""
        path = Path(shutil.copy(data.database(source, self.work), self.work / "scratch.duckdb"))
        try:
            yield path
        finally:
            path.unlink()
            path.with_suffix(".duckdb.wal").unlink(missing_ok=True)

    def warm(self, name, source, **options):
        with self.copy(source) as path:
            try:
                done = subprocess.run(
                    script(name, path, "warm", min_count=source.min_count, **options),
                    capture_output=True,
                    text=True,
                    timeout=self.timeout + 5,
                )
            except subprocess.TimeoutExpired:
                return Timing(self.timeout)
        if done.returncode:
            print(f"{name} failed on {source.name}: {done.stderr.strip().splitlines()[-1:]}", file=sys.stderr)
            return Timing(math.nan)
        return Timing(**json.loads(done.stdout.splitlines()[-1]))

    def pyfim(self, source, **options):
        """The faster of its two methods."""
        timings = [self.warm("pyfim", source, method=method, **options) for method in ("fpgrowth", "eclat")]
        return min(timings, key=lambda timing: (timing.answer is None, timing.seconds))


def script(name, path, mode, **options):
    return [sys.executable, "-m", "benchmarks.contenders", name, str(path), mode, json.dumps(options)]


def whole_process(*command, times=5, **how):
    def run():
        subprocess.run([*map(str, command)], check=True, capture_output=True, **how)

    return best_time(run, times)


def cli(*arguments, **how):
    return whole_process(sys.executable, "-m", "toolkit", *arguments, **how)


def best_time(work, most=5):
    times = []
    while len(times) < most and sum(times) < 3:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def agree(source, *timings):
    """The number of itemsets, on which all who finished must agree, and on two sums of their counts."""
    answers = {tuple(timing.answer) for timing in timings if timing.answer}
    if len(answers) != 1:
        raise SystemExit(f"The answers for {source.name} differ: {answers}")
    return f"{answers.pop()[0]:,}"


def seconds(value):
    return f"{value:.3g} s"


def ratio(theirs, ours):
    if math.isnan(theirs.seconds):
        return "failed"
    return f"{'' if theirs.answer else '>'}{theirs.seconds / ours.seconds:.1f}x"


def memory_ratio(theirs, ours):
    return f"{theirs.peak / ours.peak:.1f}x" if theirs.peak else "-"


def geometric_mean(values, digits=1):
    return f"{math.exp(sum(map(math.log, values)) / len(values)):.{digits}f}x" if values else "-"


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["--:"] * (len(columns) - 1))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
