"""Suites for what follows mining: the views and the commands, through SQL, Python and the command line."""

import duckdb

import toolkit
from benchmarks import data
from benchmarks.contenders import mlxtend_itemsets
from benchmarks.measure import best_time, cli, heading, row, seconds

_TYPES = data.journey("product_type", 100)


def views(bench):
    """The top 20 of each view, beside mlxtend's association_rules."""
    from mlxtend.frequent_patterns import association_rules

    with bench.copy(_TYPES) as path:
        with duckdb.connect(path) as connection:
            frame, baskets = mlxtend_itemsets(connection, _TYPES.min_count)
            theirs = best_time(lambda: association_rules(frame, baskets, min_threshold=0.5).nlargest(20, "lift"))
            result = toolkit.mine(db=connection, min_count=_TYPES.min_count, min_confidence=0.5)
            heading(
                f"{_TYPES.name}: {len(frame):,} itemsets, {len(result.rules):,} rules; mlxtend {seconds(theirs)}",
                *("Top 20 of", "SQL", "Python", "Command", "mlxtend / SQL"),
            )
            listings = _listings(result)
            times = {
                view: [
                    best_time(
                        lambda view=view, order=order: connection.sql(
                            f"FROM mined.{view} ORDER BY {order} LIMIT 20"
                        ).fetchall()
                    ),
                    best_time(lambda find=find: find(limit=20).fetchall()),
                ]
                for view, (order, find, _) in listings.items()
            }
        for view, (_, _, command) in listings.items():
            against = f"{theirs / times[view][0]:.1f}x" if "rule" in view else "-"
            row(f"`{view}`", *map(seconds, [*times[view], cli(*command.split(), "--db", path)]), against)


def _listings(result):
    """For each view: its order in SQL, and the call and the command that list the same."""

    def itemsets(kind):
        return lambda **more: result.find_itemsets(kind, **more), f"itemsets --kind {kind}"

    def rules(flags="", **options):
        return lambda **more: result.find_rules(**options, **more), f"rules {flags}"

    return {
        "itemsets": ("count DESC", *itemsets("all")),
        "closed_itemsets": ("count DESC", *itemsets("closed")),
        "maximal_itemsets": ("count DESC", *itemsets("maximal")),
        "negative_border": ("size, items", *itemsets("border")),
        "rules": ("lift DESC", *rules()),
        "rule_measures": ("phi DESC", *rules("--sort phi", sort="phi")),
        "rule_quality": ("improvement DESC", *rules("--sort improvement", sort="improvement")),
        "best_rules": ("log_p_value", *rules("--best", best=True)),
    }


def commands(bench):
    """Applying rules, exporting and reporting them."""
    sample = "tid IN (SELECT DISTINCT tid FROM baskets ORDER BY tid LIMIT 20000)"
    out = bench.work / "out"
    with bench.copy(_TYPES) as path:
        with toolkit.mine(db=path, min_count=_TYPES.min_count, min_confidence=0.05) as result:
            rules = len(result.rules)
            cart = [item for (item,) in result.items.order("count DESC").limit(3).project("item").fetchall()]
            jobs = {
                "`recommend`, one cart": (lambda: result.recommend(cart), ["recommend", *cart]),
                "`recommend`, 5 items each for 20,000 baskets": (
                    lambda: toolkit.export(result.recommend(where=sample, limit=5), out, "csv"),
                    ["recommend", "--where", sample, "--limit", 5, "--format", "csv", "-o", out],
                ),
                "`evaluate`, every rule on half a year": (
                    lambda: toolkit.export(result.evaluate(where="week > 26"), out, "parquet"),
                    ["evaluate", "--where", "week > 26", "--format", "parquet", "-o", out],
                ),
                "`rules`, all to CSV": (
                    lambda: toolkit.export(result.find_rules(), out, "csv"),
                    ["rules", "--format", "csv", "-o", out],
                ),
                "`report`": (lambda: result.report(out), ["report", "-o", out]),
                "`status`": (lambda: result.summary(top_rules=0), ["status"]),
            }
            times = {name: best_time(call) for name, (call, _) in jobs.items()}
        heading(f"Commands: {_TYPES.name}; {rules:,} rules", "Command", "Python", "Command line")
        for name, (_, arguments) in jobs.items():
            row(name, seconds(times[name]), seconds(cli(*arguments, "--db", path)))


def report(bench):
    """`toolkit report` as a whole process, and the size of its file."""
    heading("The report", "Data, count", "Itemsets", "Seconds", "MB")
    shops = [*map(data.online_retail, bench.named("online_retail.csv*")), data.journey("product_id", None)]
    out = bench.work / "report.html"
    for source in bench.chosen([*shops, *bench.files()]):
        with bench.copy(source) as path:
            with toolkit.mine(db=path, min_count=source.min_count) as result:
                itemsets = result.summary(top_rules=0)["itemsets"]
            taken = cli("report", "--db", path, "-o", out)
        row(source.name, f"{itemsets:,}", seconds(taken), f"{out.stat().st_size / 1e6:.1f}")


def segments(bench):
    """--by, against one unsegmented run that finds as many itemsets."""
    heading("Segments", "Data", "Segments", "Itemsets", "--by", "Unsegmented", "Slower by")
    skewed = data.Input(
        "one huge segment, 2,000 tiny",
        f"SELECT *, if(tid % 20 = 0, tid // 20 % 2000, -1) AS store_id FROM ({data.sparse(5_000_000)})",
        34,
    )
    stores = [data.journey("product_type", 25), data.journey("product_category", 50), data.journey("product_id", 20)]
    for source in bench.chosen([*stores, skewed]):
        with bench.copy(source) as path, duckdb.connect(path) as connection:

            def mine(**options):
                return toolkit.mine(db=connection, algorithm="fpgrowth", **options)

            apart = best_time(lambda source=source: mine(min_count=source.min_count, by="store_id"))
            summary = toolkit.open(connection).summary(top_rules=0)
            larger = summary["itemsets"] - summary["itemsets_by_size"][1]
            min_count = mine(top=larger).summary(top_rules=0)["min_count"]
            together = best_time(lambda min_count=min_count: mine(min_count=min_count))
        cells = seconds(apart), seconds(together), f"{apart / together:.1f}x"
        row(source.name, f"{summary['segments']:,}", f"{summary['itemsets']:,}", *cells)
