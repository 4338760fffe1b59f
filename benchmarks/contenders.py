"""Each miner, from a DuckDB table to its own kind of result. Run as a script, it times one of them.

A contender returns a function that yields (size, count) for each itemset, so checking is not timed.
"""

import json
import re
import sys
import time
from pathlib import Path

import duckdb


def toolkit(connection, min_count, **options):
    """To stored results in the file."""
    import toolkit

    result = toolkit.mine(db=connection, min_count=min_count, **options)
    return lambda: result.itemsets.project("size, count").fetchall()


def _baskets(connection):
    return [row[0] for row in connection.execute("SELECT list(item) FROM baskets GROUP BY tid").fetchall()]


def pyfim(connection, min_count, method="fpgrowth", keep="all"):
    import fim

    baskets = [*_baskets(connection), []]  # without an empty one, items in every basket are left out
    found = getattr(fim, method)(baskets, target={"all": "s"}.get(keep, keep[0]), supp=-min_count)
    return lambda: [(len(items), count) for items, count in found]


def toolkit_rules(connection, min_count, columns="*"):
    """To every rule of one consequent item and confidence 0.5, in Arrow."""
    import toolkit

    result = toolkit.mine(db=connection, min_count=min_count, min_confidence=0.5, max_consequent=1)
    rules = result.rules.project(columns).to_arrow_table()
    return lambda: zip(
        rules["antecedent"].combine_chunks().value_lengths().to_numpy(), rules["count"].to_numpy(), strict=True
    )


def pyfim_rules(connection, min_count):
    import fim

    found = fim.arules([*_baskets(connection), []], supp=-min_count, conf=50, zmin=2, mode="o", report="acl")
    return lambda: [(len(antecedent), count) for _, antecedent, count, _, _ in found]


def _from_frame(frame, baskets):
    return lambda: zip(frame["itemsets"].map(len), (frame["support"] * baskets).round().astype(int), strict=True)


def mlxtend_itemsets(connection, min_count):
    import pandas as pd
    from mlxtend.frequent_patterns import fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    baskets = _baskets(connection)
    matrix = TransactionEncoder().fit_transform(baskets, sparse=True)
    matrix = matrix[:, (matrix.sum(axis=0) >= min_count).A1]  # its fastest input: dense, and no rare column
    return fpgrowth(pd.DataFrame(matrix.toarray()), min_support=(min_count - 0.5) / len(baskets)), len(baskets)


def mlxtend(connection, min_count, confidence=None):
    frame, baskets = mlxtend_itemsets(connection, min_count)
    if confidence:
        from mlxtend.frequent_patterns import association_rules

        association_rules(frame, baskets, min_threshold=confidence).nlargest(5, "lift")
    return _from_frame(frame, baskets)


def rusket(connection, min_count):
    import rusket

    matrix = rusket.from_transactions(connection.execute("SELECT DISTINCT tid, item FROM baskets").df())
    frame = rusket.fpgrowth(matrix, min_support=(min_count - 0.5) / len(matrix), use_colnames=False)
    return lambda: _from_frame(frame.assign(itemsets=frame["itemsets"].tolist()), len(matrix))()


def efficient_apriori(connection, min_count):
    from efficient_apriori import itemsets_from_transactions

    baskets = _baskets(connection)
    levels, _ = itemsets_from_transactions(baskets, (min_count - 0.5) / len(baskets), max_length=100)
    return lambda: [(size, count) for size, level in levels.items() for count in level.values()]


def fastapriori(connection, min_count):
    """Pairs only. It lists each in both directions."""
    from fastapriori import find_associations

    lines = connection.execute("SELECT tid, item FROM baskets").df()
    pairs = find_associations(lines, "tid", "item", min_support=(min_count - 0.5) / lines["tid"].nunique())
    return lambda: [(2, count) for count in pairs["instances"][pairs["item_A"] < pairs["item_B"]]]


def implicit(connection, min_count):
    """No itemsets: each item's 20 nearest by cosine, which is the closest thing to our partners."""
    import numpy as np
    from implicit.nearest_neighbours import CosineRecommender
    from scipy.sparse import csr_matrix

    lines = connection.execute("SELECT tid, item FROM baskets").df()
    places = lines["tid"].factorize()[0], lines["item"].factorize()[0]
    CosineRecommender(K=20).fit(csr_matrix((np.ones(len(lines)), places)).sign(), show_progress=False)
    return list


def main(name, path, mode, options):
    """`warm`: the best of a few runs, after one on a tiny table. `once`: a single run, for the caller to time."""
    contender, options = globals()[name], json.loads(options)
    smallest, again = options.pop("smallest", 1), options.pop("again", False)
    ours = name.startswith("toolkit")
    with duckdb.connect(path, read_only=not ours) as connection:
        connection.execute("SET enable_progress_bar = false")
        if mode == "once":
            contender(connection, **options)
            print(peak_memory())
            return
        with duckdb.connect() as tiny:
            tiny.execute("CREATE TABLE baskets AS SELECT range // 4 AS tid, range % 7 AS item FROM range(400)")
            if ours:  # a warm process has the kernel loaded
                toolkit(tiny, min_count=None, algorithm="fpgrowth")
            contender(tiny, **{key: value for key, value in options.items() if key != "query"} | {"min_count": 2})
        times = []
        while len(times) < 7 and sum(times) < (8 if len(times) < 3 else 3):
            if ours and not again:  # so that the views are made too
                connection.execute("DROP SCHEMA IF EXISTS mined CASCADE")
            began, answer = time.perf_counter(), None
            answer = contender(connection, **options)
            times.append(time.perf_counter() - began)
        print(json.dumps({"seconds": min(times), "peak": peak_memory(), "answer": _digest(answer(), smallest)}))


def peak_memory():
    """Bytes, on Linux. Unlike getrusage's figure, this does not start at that of the parent process."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024


def _digest(itemsets, smallest):
    kept = [(int(size), int(count)) for size, count in itemsets if size >= smallest]
    return len(kept), sum(count for _, count in kept), sum(size * count * count for size, count in kept)


if __name__ == "__main__":
    main(*sys.argv[1:])
