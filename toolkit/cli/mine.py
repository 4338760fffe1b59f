"""`toolkit mine`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, get_args

import toolkit
from toolkit.cli import options, summary_text
from toolkit.cli.options import OUTPUT, SOURCE, Number, Text, Texts, one_of, option
from toolkit.cli.terminal import progress_line, say
from toolkit.kernels import helper
from toolkit.miners.registry import ALGORITHMS
from toolkit.miners.settings import Keep

_THRESHOLDS, _WHAT, _METHOD, _RESOURCES = "Thresholds", "What to mine", "Method", "Resources"
_ABOUT = "Products, customers and money"
Keeps: Any = one_of(get_args(Keep))
Algorithms: Any = one_of(ALGORITHMS)


def mine(
    db: options.Db,
    table: Annotated[
        Text, option(SOURCE, "NAME", "[default: baskets, else the only table with the two columns]")
    ] = None,
    query: options.Query = None,
    tid: options.Tid = None,
    item: options.Item = None,
    where: options.SourceWhere = None,
    join: Annotated[
        Texts, option(_ABOUT, "SOURCE", "Add the columns of a table, or a CSV or Parquet file. Repeatable.")
    ] = None,
    on: Annotated[
        Texts, option(_ABOUT, "COLUMN[=COLUMN]", "What a --join matches. [default: the one shared column]")
    ] = None,
    label: Annotated[Text, option(_ABOUT, "COLUMN", "Each item's name, shown in place of its id.")] = None,
    category: Annotated[Text, option(_ABOUT, "COLUMN", "Each item's category, for --across and --within.")] = None,
    customer: Annotated[
        Text, option(_ABOUT, "COLUMN", "Each basket's customer, so that one habit makes no rule.")
    ] = None,
    value: Annotated[Text, option(_ABOUT, "COLUMN", "Each line's amount, to show what a rule is worth.")] = None,
    min_support: Annotated[Text, option(_THRESHOLDS, "SHARE", "A share of the baskets: 0.01, 1% or 1/6.")] = None,
    min_count: Annotated[Number, option(_THRESHOLDS, "N", "A number of baskets.")] = None,
    top: Annotated[Number, option(_THRESHOLDS, "K", "Keep K itemsets of two or more items. [default: 1000]")] = None,
    min_confidence: Annotated[Text, option(_THRESHOLDS, "SHARE", "The threshold for rules. [default: 0.1]")] = None,
    max_consequent: Annotated[Number, option(_THRESHOLDS, "K", "The most items in a consequent.")] = None,
    max_size: Annotated[Number, option(_WHAT, "K", "The most items in an itemset.")] = None,
    keep: Annotated[Keeps, option(_WHAT, None, "Which itemsets to mine.")] = Keeps.all,
    target: Annotated[Texts, option(_WHAT, "ITEM", "Find only what leads to this item. Repeatable.")] = None,
    exclude: Annotated[Texts, option(_WHAT, "ITEM", "Ignore this item. Repeatable.")] = None,
    by: Annotated[Text, option(_WHAT, "COLUMN", "Mine each value of this column apart.")] = None,
    partners: Annotated[
        Number, option(_WHAT, "K", "Each item's K strongest partners. [default: 20 with no threshold, else 0]")
    ] = None,
    algorithm: Annotated[Algorithms, option(_METHOD, None, "How to mine.")] = Algorithms.auto,
    buckets: Annotated[Number, option(_METHOD, "N", "pcy: the number of hash buckets.")] = None,
    chunks: Annotated[Number, option(_METHOD, "N", "son: the number of chunks.")] = None,
    sample_fraction: Annotated[
        Text, option(_METHOD, "SHARE", "sample, toivonen: the share of baskets to draw.")
    ] = None,
    seed: Annotated[Number, option(_METHOD, "N", "sample, toivonen, son: the random seed. [default: 0]")] = None,
    no_verify: Annotated[bool, option(_METHOD, None, "sample: keep estimated counts.", "--no-verify")] = False,
    spark: Annotated[Text, option(_METHOD, "MASTER", "Run son on Spark. --table is a path or a Spark table.")] = None,
    threads: Annotated[Number, option(_RESOURCES, "N", "[default: all cores]")] = None,
    memory_limit: Annotated[Text, option(_RESOURCES, "SIZE", "For the whole process, such as 4GB.")] = None,
    max_itemsets: Annotated[Number, option(_RESOURCES, "N", "Refuse a larger result. [default: 10000000]")] = None,
    schema: options.Schema = "mined",
    output: Annotated[
        Path | None, option(OUTPUT, "FILE", "Leave --db unchanged, and swap the results in here.", "--output", "-o")
    ] = None,
    as_json: options.Json = False,
    show_sql: Annotated[bool, option(OUTPUT, None, "Print a script that repeats the run.", "--show-sql")] = False,
    quiet: options.Quiet = False,
) -> None:
    """Find the frequent itemsets of a basket table, and leave rules behind as views."""
    given = {name: given for name, given in locals().items() if name not in ("as_json", "quiet")}
    if as_json and show_sql:
        raise toolkit.UsageError("--json and --show-sql both print to stdout. Give one of them.")
    if threads != 1 and not memory_limit:
        helper.command = [sys.executable, "-m", "toolkit.cli.compile_kernels"]
    with progress_line(quiet) as progress, toolkit.mine(**given, progress=progress) as result:
        summary = result.summary() if as_json or not quiet else {}
    if result.sql:
        print(result.sql)
    if as_json:
        print(json.dumps(summary, default=str, indent=2))
    elif not quiet:
        parts = (
            summary_text.top_rules(summary),
            summary_text.overview(summary),
            summary_text.next_steps(summary, output or db),
        )
        say("\n\n".join(filter(None, parts)))
