"""Brute force, straight from the definitions. It shares no code with the product."""

import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations


def subsets(items, smallest=1, largest=None):
    items = sorted(items)
    for size in range(smallest, min(len(items), largest or len(items)) + 1):
        yield from combinations(items, size)


def counts(baskets, max_size=None):
    return Counter(subset for basket in baskets for subset in subsets(set(basket), 1, max_size))


def frequent(baskets, min_count, max_size=None):
    return {items: count for items, count in counts(baskets, max_size).items() if count >= min_count}


def _supersets(itemsets, items):
    return [count for other, count in itemsets.items() if len(other) == len(items) + 1 and set(items) < set(other)]


def closed(itemsets):
    return {items: count for items, count in itemsets.items() if count not in _supersets(itemsets, items)}


def maximal(itemsets):
    return {items: count for items, count in itemsets.items() if not _supersets(itemsets, items)}


def border(baskets, itemsets, max_size=None):
    return {
        items
        for items in subsets({item for basket in baskets for item in basket}, 1, max_size)
        if items not in itemsets and all(part in itemsets for part in combinations(items, len(items) - 1) if part)
    }


def rules(itemsets, min_confidence, max_consequent=None):
    """(antecedent, consequent) -> the counts of both, of the antecedent and of the consequent."""
    found = {}
    for items, count in itemsets.items():
        for consequent in subsets(items, 1, max_consequent):
            antecedent = tuple(item for item in items if item not in consequent)
            if antecedent and Fraction(count, itemsets[antecedent]) >= Fraction(min_confidence):
                found[antecedent, consequent] = count, itemsets[antecedent], itemsets[consequent]
    return found


def top_count(baskets, k, max_size=None, wanted=lambda items: True):
    larger = [count for items, count in counts(baskets, max_size).items() if len(items) > 1 and wanted(items)]
    return max(2, sorted(larger, reverse=True)[k - 1]) if len(larger) >= k else 2


def union(*parts):
    return tuple(sorted(item for part in parts for item in part))


def improvement(itemsets, antecedent, consequent):
    def confidence(side):
        return Fraction(itemsets[union(side, consequent)], itemsets[side])

    simpler = [confidence(side) for side in subsets(antecedent) if side != antecedent]
    return confidence(antecedent) - max(simpler) if simpler else None


def p_value(both, x, y, n):
    ways = sum(math.comb(x, k) * math.comb(n - x, y - k) for k in range(both, min(x, y) + 1))
    return Fraction(ways, math.comb(n, y))


def divergence(count, expected, most):
    cells = (count, expected), (most - count, most - expected)
    return sum(seen * math.log(seen / max(due, 1e-9)) for seen, due in cells if seen)


def evidence(count, expected, most):
    return divergence(count, expected, most) if count > expected * (1 + 1e-9) else 0


class SizeModel:
    """What is expected of baskets if only their sizes matter."""

    def __init__(self, baskets):
        self.baskets = [set(basket) for basket in baskets]
        self.items = sorted(set().union(*self.baskets))
        self.bands = defaultdict(list)  # by the greatest size that the band can have
        for basket in filter(None, self.baskets):
            self.bands[math.ceil(1.19 ** (math.floor(math.log(len(basket), 1.19)) + 1)) - 1].append(basket)
        self.counts = {
            largest: Counter(item for basket in band for item in basket) for largest, band in self.bands.items()
        }
        self.count, self.modelled = cache(self.count), cache(self.modelled)

    def count(self, items):
        return sum(basket.issuperset(items) for basket in self.baskets)

    def spread(self, largest):
        """The calibrated weight of a band, over the plain one."""
        band, counts = self.bands[largest], self.counts[largest].values()
        crossed = sum(counts) ** 2 - sum(count**2 for count in counts)
        return len(band) * sum(len(basket) * (len(basket) - 1) for basket in band) / crossed if crossed else 0

    def modelled(self, items, bound=max):
        return sum(
            len(band)
            * math.prod(self.counts[largest][item] / len(band) for item in items)
            * bound(1, self.spread(largest)) ** math.comb(len(items), 2)
            for largest, band in self.bands.items()
            if largest >= len(items)
        ) if items else len(self.baskets)  # fmt: skip

    def expected(self, x, y, rest=()):
        """The count of x and y together among the baskets with the rest: by the plain counts, and adjusted."""
        rx, ry, rxy = union(rest, x), union(rest, y), union(rest, x, y)
        plain = self.count(rx) * self.count(ry) / self.count(rest)
        return plain, plain and plain * self.modelled(rxy) * self.modelled(rest) / self.modelled(rx) / self.modelled(ry)

    def evidence(self, x, y, rest=()):
        most = min(self.count(union(rest, x)), self.count(union(rest, y)))
        return [evidence(self.count(union(rest, x, y)), expected, most) for expected in self.expected(x, y, rest)]

    def needed(self, size):
        return -math.log(0.05 / 2 ** (size - 1) / (math.comb(len(self.items), size) * (2**size - 2)))

    def significant(self, x, y):
        whole = union(x, y)
        tests = [self.evidence(side, union(set(whole) - set(side)))[1] for side in subsets(whole, 1, len(whole) - 1)]
        for side, other in (x, y), (y, x):
            for item in side if len(side) > 1 else ():
                tests += self.evidence((item,), other, union(set(side) - {item}))
        return min(tests) >= self.needed(len(whole))

    def verdict(self, x, y, redundant):
        plain, adjusted = (found >= self.needed(len(x + y)) for found in self.evidence(x, y))
        if not adjusted:
            return "basket size" if plain else "chance"
        return "redundant" if redundant else "best" if self.significant(x, y) else "passenger item"

    def partners(self, item, most):
        """(partner, count, expected count, evidence), the strongest first."""
        rows = [
            (other, self.count(pair), self.modelled(pair), self.evidence((item,), (other,))[1])
            for other in self.items
            if other != item and self.count(pair := union([item, other])) > 1
        ]
        return sorted((row for row in rows if row[3]), key=lambda row: (-float(f"{row[3]:.7g}"), -row[1], row[0]))[
            :most
        ]

    def avoided(self):
        """pair -> (count, expected count, evidence)."""
        found = {}
        for pair in combinations(self.items, 2):
            count, expected = self.count(pair), self.modelled(pair, min)
            shortfall = (
                divergence(count, expected, min(self.count((item,)) for item in pair)) if count < expected else 0
            )
            if shortfall >= self.needed(2):
                found[pair] = count, expected, shortfall
        return found


def uneven_baskets(seed, baskets, items, planted=()):
    """Baskets of very different sizes. Their items go together only as planted: (items, share of baskets)."""
    chance = random.Random(seed)
    names = [f"i{number:02}" for number in range(items)]
    made = []
    for _ in range(baskets):
        appetite = chance.lognormvariate(-2, 0.9)
        basket = {name for number, name in enumerate(names) if chance.random() < min(appetite * 8 / (number + 8), 0.9)}
        for together, share in planted:
            basket |= set(together) if chance.random() < share else set()
        made.append(sorted(basket))
    return made


def shuffled(baskets, seed):
    """The baskets with items swapped between them at random. Every basket's size and every item's count stay."""
    chance, sets = random.Random(seed), [set(basket) for basket in baskets]
    lines = [[tid, item] for tid, basket in enumerate(baskets) for item in basket]
    for _ in range(10 * len(lines)):
        (one, a), (other, b) = first, second = chance.choice(lines), chance.choice(lines)
        if a not in sets[other] and b not in sets[one]:
            sets[one] ^= {a, b}
            sets[other] ^= {a, b}
            first[1], second[1] = b, a
    return [sorted(basket) for basket in sets]


def random_baskets(seed, most_baskets=60, most_items=9):
    """Sparse or dense, with items that nearly always go together, repeated baskets and empty ones."""
    chance = random.Random(seed)
    items = [chr(ord("a") + number) for number in range(chance.randint(2, most_items))]
    rates = {item: chance.choice([0.1, 0.3, 0.5, 0.8, 1.0]) * chance.choice([0.6, 1]) for item in items}
    follows = {item: chance.choice(items) for item in items if chance.random() < 0.3}
    baskets = []
    for _ in range(chance.randint(1, most_baskets)):
        basket = {item for item in items if chance.random() < rates[item]}
        basket |= {item for item, leader in follows.items() if leader in basket}
        baskets += [sorted(basket)] * chance.choice([1, 1, 1, 2, 5])
    return baskets
