"""What the helper of `kernels/helper.py` runs: jobs so small that all their time goes to compiling."""

import sys

import numpy as np

import toolkit
from toolkit.kernels.fpgrowth import TreeMiner
from toolkit.kernels.limits import ItemLimits
from toolkit.kernels.rows import Rows
from toolkit.kernels.runtime import Workers


def compile_search() -> None:
    no_baskets, limits = Rows(np.zeros(1, np.int64), np.empty(0, np.int32)), ItemLimits(np.ones(1, np.int64), 1, 1)
    TreeMiner(no_baskets, limits, Workers(1)).mine(limits)


def compile_all() -> None:
    baskets = [[1, 2, 3], [1, 2], [3]] * 3
    toolkit.mine(baskets, algorithm="fpgrowth", threads=1)
    toolkit.mine(baskets, algorithm="fpgrowth", threads=1, keep="closed", min_count=1)


if __name__ == "__main__":
    {"search": compile_search, "all": compile_all}[sys.argv[1]]()
