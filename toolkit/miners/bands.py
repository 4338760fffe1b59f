"""Bands of basket sizes. Baskets in one band are alike in size, so items can be compared within it.

>>> LARGEST[:12]
[1, 2, 3, 4, 5, 6, 8, 9, 11, 13, 16, 19]
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from toolkit.common.options import NO_LIMIT

_GROWTH = 1.19
GIANT_SIZE, GIANT_RATIO = 1000, 50

# The most distinct items that a basket of each band has.
LARGEST = sorted({min(math.ceil(_GROWTH**step) - 1, NO_LIMIT) for step in range(1, 125)})


def largest_ordinary(baskets_by_band: Sequence[int]) -> int:
    """The size above which a basket is a giant, such as a guest account's: huge, and many times the median.

    A giant has too many pairs to list. It counts for a pair, but cannot alone make one of partners or avoiders.
    """
    median = LARGEST[bisect_left(list(accumulate(baskets_by_band)), sum(baskets_by_band) / 2)]
    return LARGEST[bisect_left(LARGEST, min(max(GIANT_SIZE, GIANT_RATIO * median), NO_LIMIT))]
