"""A quick run takes a few cases of each costly parametrised test, and leaves the others to the slow run."""

from collections import defaultdict

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    cases = defaultdict(list)
    for item in items:
        if item.get_closest_marker("many_cases"):
            cases[item.path, item.originalname].append(item)
    for of_one_test in cases.values():
        for number, item in enumerate(of_one_test):
            if number % 13:  # a prime, so that it varies every parameter
                item.add_marker(pytest.mark.slow)
