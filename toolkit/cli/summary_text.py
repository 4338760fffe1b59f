"""A run's summary, in words."""

import shlex
from pathlib import Path
from typing import Any

from toolkit.cli.terminal import table

Summary = dict[str, Any]


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def overview(run: Summary) -> str:
    lines = [_read(run)]
    oddities = {
        "with no tid left out": run["null_tids"],
        "with no item (the basket still counts)": run["null_items"],
        "repeating an item (counted once)": run["repeats"],
    }
    if any(oddities.values()):
        lines.append(
            "  " + "; ".join(f"{_counted(rows, 'row')} {what}" for what, rows in oddities.items() if rows) + "."
        )
    for join in run["joins"]:
        keys = " and ".join(column for column, _ in join["keys"])
        unmatched = (
            f"{_counted(join['unmatched'], 'row')} found no match, and stay"
            if join["unmatched"]
            else "all rows matched"
        )
        lines.append(f"  Joined {Path(join['source']).name} on {keys}: {unmatched}.")
    lines += [_thresholds(run), _found(run)]
    if run["partners"]:
        lines.append(f"Found partners for {run['partnered_items']:,} of {_counted(run['items'], 'item')}.")
    if not run["exact"]:
        lines.append("A sample may miss itemsets near the threshold. --algorithm toivonen is exact.")
    return "\n".join(lines)


def method(run: Summary) -> str:
    """How the run went, for `status`."""
    reason = f": {run['reason']}" if run["reason"] else ""
    old = "\nThese results have no size profile, so adjusted lift is plain lift. Mine again to get one." * (
        not run["profiled"]
    )
    return f"Mined with {run['algorithm']} in {run['seconds']:.2f} s{reason}.{old}"


def _read(run: Summary) -> str:
    source = " ".join(run["source"].split())
    where = f" where {run['where_clause']}" if run["where_clause"] else ""
    segments = f", in {_counted(run['segments'], 'segment')} by {run['by_column']}" if run["by_column"] else ""
    source = source if len(source) < 70 else source[:66] + "..."
    return (
        f"Read {_counted(run['source_rows'], 'row')} from {source}{where}: "
        f"{_counted(run['baskets'], 'basket')} and {_counted(run['items'], 'item')}{segments}."
    )


def _thresholds(run: Summary) -> str:
    count = f"--min-count {run['min_count']}"
    if run["highest_min_count"] > run["min_count"]:
        count += f" to {run['highest_min_count']} by segment"
    elif not run["by_column"]:
        count += f" ({100 * run['min_count'] / run['baskets']:.3g}% of baskets)"
    if run["top"]:
        count = f"--top {run['top']}, which amounts to {count}"
    thresholds = f"Thresholds: {count}, --min-confidence {run['min_confidence']:.4g}."
    if not run["above_ties"]:
        return thresholds
    where = f" in {_counted(run['above_ties'], 'segment')}" if run["by_column"] else ""
    return (
        f"{thresholds}\nThe run stopped above the ties{where}: thousands of itemsets share the next lower count. "
        "To see them in short, give a lower --min-count with --keep closed."
    )


def _found(run: Summary) -> str:
    sizes = run["itemsets_by_size"]
    kind = "frequent" if run["keep"] == "all" else run["keep"]
    found = f"Found {_counted(run['itemsets'], f'{kind} itemset')}"
    if run["targets"]:
        found += f" with {' or '.join(run['targets'])}"
    if sizes:
        found += f" of up to {_counted(max(sizes), 'item')}"
    found += "." if run["rules"] is None else f", and {_counted(run['rules'], 'rule')}."
    if run["above_ties"]:
        return found
    if max(sizes, default=0) < 2 and run["max_size"] != 1:
        if run["min_count"] > 2:
            return f"{found} Try a lower threshold, or give none to get the top 1000."
        return f"{found} No items occur together often enough: check that --tid names the basket."
    return f"{found} Try a lower --min-confidence." if run["rules"] == 0 and run["max_size"] != 1 else found


def top_rules(run: Summary) -> str:
    if not (rules := run["top_rules"]):
        return ""
    is_best = run["top_rules_are_best"]
    among = f" among the {run['top_rules_from']:,} most frequent small itemsets" if run["top_rules_from"] else ""
    title = f"No rule{among} is shown to be more than chance and basket size. The strongest:"
    if is_best:
        across = " across categories" * run["top_rules_are_across"]
        title = f"The best rules{across}{among}.\nAdjusted lift is how many times as often as in baskets of their size."
    columns = ["segment"] * bool(run["by_column"]) + [
        "label",
        "count",
        "confidence",
        "adjusted_lift" if is_best else "lift",
    ]
    columns += [column for column in ("customers", "extra_value") if column in rules[0]]
    header = [{"label": "rule", "count": "baskets"}.get(column, column.replace("_", " ")) for column in columns]
    return f"{title}\n{table(header, [[rule[column] for column in columns] for rule in rules], '  ')}"


def next_steps(run: Summary, db: Path) -> str:
    schema = "" if run["schema"] == "mined" else f" --schema {shlex.quote(run['schema'])}"
    where = f"--db {shlex.quote(str(db))}{schema}"
    if run["keep"] != "all" or not run["top_rules"]:
        query, command = (
            f"SELECT * FROM {run['sql_schema']}.itemsets ORDER BY count DESC LIMIT 20;",
            "itemsets",
        )
    elif run["top_rules_are_best"]:
        query, command = f"SELECT * FROM {run['sql_schema']}.best_rules LIMIT 20;", "rules --best --varied"
        command += " --across" * run["top_rules_are_across"]
    else:
        query, command = f"SELECT * FROM {run['sql_schema']}.rules ORDER BY leverage DESC LIMIT 20;", "rules"
    partners = f"\nFor any one item:         toolkit partners {where} ITEM" * bool(run["partnered_items"])
    return f"Next, in any SQL client:  {query}\nOr here:                  toolkit {command} {where}{partners}"
