"""Passages with the same words in another order."""

import numpy as np
from numpy.typing import NDArray

from aradash.matching.words import Words, groups, pack, unpack

_MISSING = 3.0
"""-ln of the chance that a word of a shuffled passage is not in its partner."""
_ROUNDS = 8
_LEAST_SHARE = 0.8


def pair_up(a: NDArray[np.uint32], b: NDArray[np.uint32]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Places in `a`, rising, and in `b` that pair the nth occurrence of each word with its nth there."""
    keys, places = unpack(pack(a, np.arange(len(a))))
    other_keys, other_places = unpack(pack(b, np.arange(len(b))))
    firsts, sizes = groups(keys)
    partners = other_keys.searchsorted(keys) + np.arange(len(a)) - firsts.repeat(sizes)
    paired = np.append(other_keys, -1).take(partners, mode="clip") == keys
    return unpack(pack(places[paired], other_places[partners[paired]]))


def grow(text: Words, source: Words, here: slice, there: slice) -> tuple[slice, slice, float] | None:
    """Fit each side's span to the other's words in turn until both hold still; also the evidence."""
    evidence = 0.0
    for turn in range(_ROUNDS):
        missing = _MISSING if turn > 1 else _MISSING / 2
        fitted, evidence, share = _fit(text, here, source.spellings[there], missing)
        if share < (_LEAST_SHARE if turn > 1 else 0.6):
            return None
        still, here = fitted == here, fitted
        fitted, _, other_share = _fit(source, there, text.spellings[here], missing if turn else 0.3)
        if not other_share:
            return None
        if turn > 1 and still and fitted == there:
            break
        there = fitted
    return (here, there, evidence) if other_share >= _LEAST_SHARE else None


def _fit(words: Words, near: slice, bag: NDArray[np.uint32], missing: float) -> tuple[slice, float, float]:
    """The stretch that is best explained as drawn from the bag, its evidence, and its share in the bag."""
    margin = 2 * len(bag) + 32
    region = slice(max(0, near.start - margin), near.stop + margin)
    spellings, bag = words.spellings[region], np.sort(bag)
    inside = bag.take(bag.searchsorted(spellings), mode="clip") == spellings
    gains = np.where(inside, np.maximum(words.weights[region] - np.log(len(bag)), 0.3), -missing)
    totals = np.zeros(len(gains) + 1)
    gains.cumsum(out=totals[1:])
    # Only stretches that meet the present one.
    low, high = near.start - region.start, min(near.stop - region.start, len(gains))
    lowest = np.minimum.accumulate(totals)
    lowest[high:] = lowest[high - 1]
    stop = low + 1 + int((totals - lowest)[low + 1 :].argmax())
    first = int(totals[: min(stop, high)].argmin())
    share = np.count_nonzero(inside[first:stop]) / (stop - first)
    return slice(region.start + first, region.start + stop), float(totals[stop] - totals[first]), share
