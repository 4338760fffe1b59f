"""One-hot frames and matrices, and frames given to `load`."""

import subprocess
import sys

import duckdb
import numpy as np
import oracle
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from support import as_dict, mine, one

import toolkit

BASKETS = [*oracle.random_baskets(3, 40, 6), []]
ITEMS = sorted({item for basket in BASKETS for item in basket})
MARKS = np.array([[item in basket for item in ITEMS] for basket in BASKETS])
FRAME = pd.DataFrame(MARKS, columns=ITEMS)
NAMED = {
    "bool": FRAME,
    "integer": FRAME.astype(int),
    "missing": FRAME.astype(float).replace(0, np.nan),
    "nullable": FRAME.astype("boolean").mask(~FRAME),
    "sparse": FRAME.astype(pd.SparseDtype(bool, False)),
    "mostly set": FRAME.astype(pd.SparseDtype(bool, True)),
    "with a key": FRAME.assign(tid=range(100, 100 + len(FRAME))),
    "polars": pl.from_pandas(FRAME),
    "arrow": pa.Table.from_pandas(FRAME),
}
NUMBERED = {
    "array": MARKS,
    "lists": MARKS.tolist(),
    "csr": sparse.csr_matrix(MARKS),
    "counts": sparse.coo_array(3 * MARKS),
}


@pytest.mark.parametrize("kind", NAMED | NUMBERED)
def test_the_itemsets_are_those_of_the_baskets(kind):
    result = mine((NAMED | NUMBERED)[kind], min_count=3)
    found = as_dict(result.itemsets)
    if kind in NUMBERED:
        found = {tuple(ITEMS[at] for at in items): count for items, count in found.items()}
    assert (found, one(result.run)["baskets"]) == (oracle.frequent(BASKETS, 3), len(BASKETS))


def test_other_numbers_are_not_marks():
    assert as_dict(mine(np.array([[0, 1], [1, 2]]), min_count=2).itemsets) == {(1,): 2}
    with pytest.raises(toolkit.ToolkitError, match="Give item= one of: order, product"):
        mine(pd.DataFrame({"order": [1, 1], "product": [1, 2]}))


@pytest.mark.slow
def test_a_sparse_frame_of_a_million_baskets_takes_memory_for_its_entries():
    script = """
import re, numpy as np, pandas as pd, toolkit
from scipy import sparse
rows, columns = np.arange(5_000_000) // 5, (50_000 * np.random.default_rng(0).random(5_000_000) ** 3).astype(int)
matrix = sparse.csc_matrix((np.ones(len(rows), bool), (rows, columns)), (1_000_000, 50_000))
frame = pd.DataFrame.sparse.from_spmatrix(matrix, columns=[f"item {n}" for n in range(50_000)])
result = toolkit.mine(frame, min_count=200)
assert result.items.aggregate("sum(count)").fetchall() == [(matrix.nnz,)] and result.summary()["baskets"] == 1_000_000
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 2_000_000  # kB; dense, it would be 50 GB


CARTS = [[f"p{item}" for item in basket] for basket in BASKETS if basket]
LINES = pd.DataFrame([(n, item) for n, cart in enumerate(CARTS) for item in cart], columns=["order", "sku"])
PADDED = pd.DataFrame(map(pd.Series, CARTS))
COUNTS = 2 * pd.crosstab(LINES["order"], LINES["sku"])


@pytest.mark.many_cases
@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (LINES, {}),
        (pl.from_pandas(LINES), {"tid": "order", "item": "sku"}),
        (LINES.groupby("order")["sku"].agg(list).to_frame(), {}),
        (CARTS, {}),
        (PADDED, {}),
        (PADDED.add_prefix("Item "), {"layout": "baskets"}),
        (COUNTS, {}),
        (COUNTS > 0, {}),
        ((COUNTS > 0).reset_index(drop=True).astype(pd.SparseDtype(bool, False)), {"layout": "matrix"}),
    ],
)
def test_load_takes_a_frame_in_any_layout(frame, options):
    connection = duckdb.connect()
    toolkit.load(frame, db=connection, **options)
    loaded = connection.sql("SELECT list_sort(list(item)) FROM baskets GROUP BY tid").fetchall()
    assert sorted(cart for (cart,) in loaded) == sorted(map(sorted, CARTS))
