"""Mines a random sample of the baskets. Fast, and may miss itemsets near the threshold."""

from dataclasses import replace

import numpy as np

from toolkit.algorithms import sampling, toivonen
from toolkit.algorithms.arrays import in_memory
from toolkit.job import Found, Job
from toolkit.kernels.rows import Itemsets


def run(job: Job) -> Found:
    if job.settings.keep != "all":  # a set would pass for closed or maximal if the sample missed its superset
        return replace(toivonen.run(job), reason="--keep needs every itemset, which a sample alone may miss")
    with in_memory(job) as arrays:
        random = np.random.default_rng(job.settings.seed or 0)
        sample = sampling.mine_sample(arrays, sampling.first_fraction(arrays), random, "mine the sample")

        def scaled(itemsets: Itemsets) -> Itemsets:
            estimates = np.rint(itemsets.counts / sample.shares[itemsets.sets.firsts()])
            return Itemsets(itemsets.sets, estimates.astype(np.int64))

        if job.settings.no_verify:
            itemsets = arrays.frequent(scaled(sample.findings))
            parts = arrays.antecedents(itemsets)
            found = arrays.found("sample", itemsets, parts and scaled(arrays.count(parts, [sample.baskets])))
        else:
            found = arrays.found("sample", sampling.verify(arrays, sample, "count on all baskets"))
        return replace(found, complete=sample.fraction == 1)
