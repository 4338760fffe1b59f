"""Bit vectors over weighted paths: an item's vector says which paths hold it.

A path of weight w has a bit for each binary digit set in w. All the bits of a word stand for the same
digit, so a count is the sum of each word's population count, shifted by that word's digit. For the paths
p, q and r, of weights 1, 3 and 2:

    digits        0       1
    bits        p q     q r
    item a      1 1     1 0     is in p and q: a count of 2 + (1 << 1) = 4
"""

from typing import NamedTuple

import numpy as np

from toolkit.kernels.fptree import Paths
from toolkit.kernels.runtime import Array, inner, ix, popcount

WORDS = 1 << 24  # the most that one thread holds


class Vectors(NamedTuple):
    """With `width` words to a vector, vector v is `words[v * width:(v + 1) * width]`."""

    words: Array
    digits: Array  # by word of a vector
    next_bit: Array  # by digit


def empty_vectors() -> Vectors:
    return Vectors(np.empty(WORDS, np.uint64), np.empty(WORDS // 4, np.int64), np.zeros(32, np.int64))


@inner
def _lowest_digit(weight: int) -> int:
    return popcount(ix((weight & -weight) - 1))


@inner
def lay_out(paths: Paths, begin: int, end: int, vectors: Vectors) -> int:
    """Give each digit its words, and return the width of a vector. `pack` comes next."""
    next_bit = vectors.next_bit
    for digit in range(32):
        next_bit[digit] = 0
    for row in range(begin, end):
        weight = np.int64(paths.weights[ix(row)])
        while weight:
            next_bit[ix(_lowest_digit(weight))] += 1
            weight &= weight - 1
    width = 0
    for digit in range(32):
        words = (next_bit[digit] + 63) >> 6
        next_bit[digit] = width << 6
        for word in range(width, min(width + words, len(vectors.digits))):
            vectors.digits[word] = digit
        width += words
    return width


@inner
def pack(paths: Paths, begin: int, end: int, ranks: int, width: int, vectors: Vectors) -> None:
    """Make vector r that of rank r."""
    words = vectors.words
    for word in range(ranks * width):
        words[word] = 0
    for row in range(begin, end):
        weight = np.int64(paths.weights[ix(row)])
        while weight:
            digit = ix(_lowest_digit(weight))
            bit = vectors.next_bit[digit]
            vectors.next_bit[digit] = bit + 1
            for at in range(paths.starts[ix(row)], paths.starts[ix(row + 1)]):
                words[ix(paths.items[ix(at)] * width + (bit >> 6))] |= ix(1) << ix(bit & 63)
            weight &= weight - 1


@inner
def intersect(words: Array, digits: Array, width: int, a: int, b: int, out: int) -> int:
    """Make vector `out` the AND of vectors `a` and `b`, and return its count."""
    a, b, out = a * width, b * width, out * width
    count = 0
    for word in range(width):
        both = words[ix(a + word)] & words[ix(b + word)]
        words[ix(out + word)] = both
        count += popcount(both) << (digits[word] & 63)
    return count


@inner
def beat_paths(intersections: int, width: int, lines: int, pairs: int) -> bool:
    """Whether so many intersections cost less than one more level of projecting paths. In rough cycles."""
    return intersections * (8 + width // 3) < 3000 + 30 * lines + 5 * pairs
