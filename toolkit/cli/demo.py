"""`toolkit demo`."""

from pathlib import Path

import toolkit
from toolkit.cli import options, summary_text
from toolkit.cli.terminal import progress_line, say


def demo(db: options.Db = Path("sales.duckdb")) -> None:
    """Make a synthetic shop's sales, mine them, and show the best rules."""
    with progress_line() as progress, toolkit.demo(db, progress) as result:
        summary = result.summary(top_rules=10)
    say(f"Made a year of synthetic sales for three stores in {db}:")
    say("baskets (tid, item, store, day), products (item, name, category, price) and visits (tid, customer, season).")
    say(summary_text.overview(summary))
    print(f"\n{summary_text.top_rules(summary)}\n", flush=True)
    say(summary_text.next_steps(summary, db))
