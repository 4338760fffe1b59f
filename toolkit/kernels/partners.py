"""Finds each item's partners, one item at a time, so that no table of all pairs is ever held.

An index lists the baskets of each item. Walking them tallies every item that it meets, and the tallies are then judged
against the size profile. A basket is one number in the index, so that its items are one step away:

    heads    0       2     3          item 0 is in two baskets, and item 1 in one
    spans    0:3 7:2 | 3:4 |          each is (first item's place << 32) + number of items

Where the baskets come in chunks, an item's tallies are carried from one to the next as (partner, count) entries.
A giant basket is not in the index. It is a bit in `giants[item]`, and counts for the pairs that are judged.
"""

import math
from typing import NamedTuple

import numpy as np

from toolkit.kernels.rows import Rows, offsets
from toolkit.kernels.runtime import NEXT_ROOT, STOP, Array, Workers, fetch_add, inner, ix, kernel, popcount, prefetch

_OUTPUT_ROWS = 1 << 21  # that a thread makes room for at a time


class Model(NamedTuple):
    """What is expected of a pair: the sum over the bands of a weight times both items' counts."""

    counts: Array  # by item id
    band_counts: Array  # by item id and band
    segment_of: Array
    high: Array  # by segment and band: the weights for a pair that seems too common
    low: Array  # and too rare
    needed: Array  # by segment: the evidence that is significant
    norms: Array  # by item id: giants aside, no pair is expected more often, by `low`, than the product of these
    by_norm: Array  # the ids, segment by segment, by falling norm
    segment_starts: Array
    giants: Array  # by item id and word
    partners: int
    min_confidence: float


class Index(NamedTuple):
    heads: Array
    spans: Array


class Carried(NamedTuple):
    """An item's entries are `entries[starts[item]:][:lengths[item]]`."""

    starts: Array
    lengths: Array
    entries: Array


class Pairs(NamedTuple):
    ids: Array
    partner_ids: Array
    ranks: Array  # 0 for none
    counts: Array
    expected: Array
    evidence: Array


class _Tallies(NamedTuple):
    """One thread's working space."""

    tally: Array  # by item id; all zero between items
    seen: Array  # the ids with a tally
    repeated: Array  # those with more than 1
    weights: Array  # by band
    best: Array  # rows of the output, strongest first


def build_index(baskets: Rows, wanted: Array, largest: int, workers: Workers) -> Index:
    """Index the flagged items in the baskets of up to `largest` items. Each thread takes a stretch of the baskets."""
    cuts = np.searchsorted(baskets.starts, np.linspace(0, len(baskets.items), workers.threads + 1))
    shares = [Rows(baskets.starts[cuts[part] : cuts[part + 1] + 1], baskets.items) for part in range(workers.threads)]
    sizes, nowhere = np.zeros((len(shares), len(wanted)), np.int64), np.empty(0, np.int64)
    workers.each(lambda part: _file_baskets(shares[part], wanted, largest, sizes[part], nowhere), len(shares))
    heads = offsets(sizes.sum(axis=0))
    cursors, spans = heads[:-1] + sizes.cumsum(axis=0) - sizes, np.empty(heads[-1], np.int64)
    workers.each(lambda part: _file_baskets(shares[part], wanted, largest, cursors[part], spans), len(shares))
    return Index(heads, spans)


@kernel
def _file_baskets(baskets: Rows, wanted: Array, largest: int, cursors: Array, spans: Array) -> None:
    """Put each basket under its items. With no room in `spans`, the cursors just count them."""
    for row in range(len(baskets.starts) - 1):
        begin, end = baskets.starts[row], baskets.starts[row + 1]
        if 1 < end - begin <= largest:
            for at in range(begin, end):
                item = ix(baskets.items[ix(at)])
                if wanted[item]:
                    if len(spans):
                        spans[ix(cursors[item])] = (begin << 32) + end - begin
                        prefetch(spans, cursors[item] + 8)
                    cursors[item] += 1


def search(
    baskets: Rows, index: Index, items: Array, model: Model, carried: Carried, is_last: bool, workers: Workers
) -> list[Pairs]:
    """Tally the items' partners in one chunk. After the last chunk, judge them and return the pairs that are kept."""
    ids = len(model.counts)

    def work(status: Array) -> list[Pairs]:
        found, room = [], _OUTPUT_ROWS + ids if is_last else ids
        weights, best = np.empty(model.high.shape[1]), np.empty(model.partners + 1, np.int64)
        space = _Tallies(np.zeros(ids, np.int32), np.empty(ids + 1, np.int32), np.empty(ids, np.int32), weights, best)
        while not status[STOP] and status[NEXT_ROOT] < len(items):
            out = Pairs(*(np.empty(room, kind) for kind in (*[np.int32] * 4, np.float64, np.float64)))
            size = _search(baskets.items, index, items, model, carried, is_last, status, space, out)
            found.append(Pairs(*(column[:size] for column in out)))
        return found

    return [part for parts in workers.search(work, len(items)) for part in parts]


@kernel
def _search(
    contents: Array,
    index: Index,
    items: Array,
    model: Model,
    carried: Carried,
    is_last: bool,
    status: Array,
    space: _Tallies,
    out: Pairs,
) -> int:
    """Take items until none is left, or `out` might not hold another's pairs. Returns the rows written."""
    size = 0
    while not status[STOP] and size + len(model.counts) <= len(out.ids):
        turn = fetch_add(status, NEXT_ROOT, 1)
        if turn >= len(items):
            break
        item = items[turn]
        seen = _tally(contents, index, item, carried, space.tally, space.seen)
        if is_last:
            size = _keep_partners(item, seen, model, space, out, size)
            size = _keep_avoided(item, model, space, out, size)
        else:
            carried.lengths[item] = seen
            for at in range(seen):
                carried.entries[carried.starts[item] + at, 0] = space.seen[at]
                carried.entries[carried.starts[item] + at, 1] = space.tally[space.seen[at]]
        for at in range(seen):
            space.tally[ix(space.seen[ix(at)])] = 0
    return size


@inner
def _tally(contents: Array, index: Index, item: int, carried: Carried, tally: Array, seen: Array) -> int:
    """Count the items that share a basket with this one, and return how many there are."""
    size = carried.lengths[item]
    for at in range(size):
        seen[at] = carried.entries[carried.starts[item] + at, 0]
        tally[seen[at]] = carried.entries[carried.starts[item] + at, 1]
    end = index.heads[item + 1]
    for at in range(index.heads[item], end):
        ahead, span = index.spans[ix(min(at + 10, end - 1))] >> 32, index.spans[ix(at)]
        prefetch(contents, ahead)
        prefetch(contents, ahead + 15)
        for place in range(span >> 32, (span >> 32) + (span & 0xFFFFFFFF)):
            other = contents[ix(place)]
            before = tally[ix(other)]
            tally[ix(other)], seen[ix(size)] = before + 1, other
            size += before == 0  # without a branch: a known item is written, and then written over
    return size


@inner
def _keep_partners(item: int, seen: int, model: Model, space: _Tallies, out: Pairs, size: int) -> int:
    """Write the item's strongest partners, and its other significant ones that meet the confidence."""
    own, needed, best = model.counts[item], model.needed[model.segment_of[item]], space.best
    _weigh(model.band_counts, item, model.high[model.segment_of[item]], space.weights)
    first, kept, weakest = size, 0, 0.0
    repeated, once_will_do = 0, model.giants.shape[1] > 0
    for at in range(seen):  # most items are met only once, and are dropped without a branch
        space.repeated[ix(repeated)] = space.seen[ix(at)]
        repeated += (space.tally[ix(space.seen[ix(at)])] > 1) | once_will_do
    bands = model.band_counts.shape[1]
    for at in range(repeated):
        other, ahead = space.repeated[ix(at)], space.repeated[ix(min(at + 6, repeated - 1))] * bands
        prefetch(model.band_counts, ahead)
        prefetch(model.band_counts, ahead + bands - 1)
        count = _together(item, other, space.tally, model.giants)
        if count < 2 or other == item:
            continue
        expected, most = _expected(model.band_counts, other, space.weights), min(own, model.counts[ix(other)])
        confident = count >= own * model.min_confidence
        wanted = min(weakest, needed) if confident else weakest
        # Chi-squared is never less than the evidence, and takes no logarithm.
        if count <= expected * (1 + 1e-12) or (count - expected) ** 2 * most < wanted * expected * (most - expected):
            continue
        evidence = _divergence(count, expected, most)
        if evidence >= wanted:
            _write(out, size, item, other, count, expected, evidence)
            out.ranks[size] = -1 if confident and evidence >= needed else 0  # -1: kept even with no rank
            place = kept
            while place and _is_stronger(out, size, best[place - 1]):
                best[place] = best[place - 1]
                place -= 1
            best[place], size, kept = size, size + 1, min(kept + 1, model.partners)
            if kept == model.partners:
                weakest = out.evidence[best[kept - 1]] * (1 - 1e-6)
    for place in range(kept):
        out.ranks[best[place]] = place + 1
    return _drop_unranked(out, first, size)


@inner
def _drop_unranked(out: Pairs, first: int, end: int) -> int:
    """Close up the rows from `first` that are kept, and return where they end."""
    size = first
    for row in range(first, end):
        rank = out.ranks[row]
        if rank:
            _write(out, size, out.ids[row], out.partner_ids[row], out.counts[row], out.expected[row], out.evidence[row])
            out.ranks[size] = max(rank, 0)
            size += 1
    return size


@inner
def _keep_avoided(item: int, model: Model, space: _Tallies, out: Pairs, size: int) -> int:
    """Write the commoner items that this one meets significantly less than expected."""
    segment, own = model.segment_of[item], model.counts[item]
    needed = model.needed[segment]
    fewest_expected = own * (1 - math.exp(-needed / own))  # below this, even never meeting is not significant
    _weigh(model.band_counts, item, model.low[segment], space.weights)
    for at in range(model.segment_starts[segment], model.segment_starts[segment + 1]):
        other = model.by_norm[at]
        bound = model.norms[item] * model.norms[other]
        if bound < fewest_expected:
            break
        if model.counts[other] < own or (model.counts[other] == own and other <= item):
            continue
        count, expected = (
            _together(item, other, space.tally, model.giants),
            _expected(model.band_counts, other, space.weights),
        )
        if count < expected and (count - expected) ** 2 * own >= needed * expected * (own - expected):
            evidence = _divergence(count, expected, own)
            if evidence >= needed:
                _write(out, size, min(item, other), max(item, other), count, expected, evidence)
                size += 1
    return size


@inner
def _weigh(band_counts: Array, item: int, by_band: Array, weights: Array) -> None:
    for band in range(len(weights)):
        weights[band] = band_counts[item, band] * by_band[band]


@inner
def _expected(band_counts: Array, other: int, weights: Array) -> float:
    expected = 0.0
    for band in range(len(weights)):
        expected += band_counts[ix(other), ix(band)] * weights[ix(band)]
    return expected


@inner
def _together(item: int, other: int, tally: Array, giants: Array) -> int:
    count = np.int64(tally[ix(other)])
    for word in range(giants.shape[1]):
        count += popcount(giants[ix(item), word] & giants[ix(other), word])
    return count  # type: ignore[return-value]


@inner
def _divergence(count: int, expected: float, most: int) -> float:
    """The formula of `sql/macros/evidence.sql`."""
    together = count * math.log(count / expected) if count else 0.0
    return together + ((most - count) * math.log((most - count) / max(most - expected, 1e-9)) if count < most else 0.0)


@inner
def _is_stronger(out: Pairs, row: int, other: int) -> bool:
    """Evidence is compared in single precision, so that rounding breaks no ties."""
    evidence, theirs = np.float32(out.evidence[row]), np.float32(out.evidence[other])
    if evidence != theirs:
        return bool(evidence > theirs)
    if out.counts[row] != out.counts[other]:
        return out.counts[row] > out.counts[other]
    return out.partner_ids[row] < out.partner_ids[other]


@inner
def _write(out: Pairs, row: int, item: int, partner: int, count: int, expected: float, evidence: float) -> None:
    out.ids[row], out.partner_ids[row], out.ranks[row], out.counts[row] = item, partner, 0, count
    out.expected[row], out.evidence[row] = expected, evidence
