"""Passages with the same words in another order."""

from math import log

import numpy as np
from numpy.typing import NDArray

from aradash.matching.words import Words, groups, pack, unpack

_MISSING = (0.5, 1.5, *[3.0] * 6)
"""Turn by turn: -ln of the chance that a word of a shuffled passage is not in its partner."""
_LEAST_SHARE = (0.4, 0.7)
_LEAST_GAIN = 0.3
_EVIDENCE = 30.0
LONGEST_SHUFFLE = 4000
"""In words. Longer stretches on one topic have most of their words in common anyway."""


def pair_up(a: NDArray[np.uint32], b: NDArray[np.uint32]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Places in `a`, rising, and in `b` that pair the nth occurrence of each word with its nth there."""
    keys, places = unpack(pack(a, np.arange(len(a))))
    other_keys, other_places = unpack(pack(b, np.arange(len(b))))
    firsts, sizes = groups(keys)
    partners = other_keys.searchsorted(keys) + np.arange(len(a)) - firsts.repeat(sizes)
    paired = np.append(other_keys, -1).take(partners, mode="clip") == keys
    return unpack(pack(places[paired], other_places[partners[paired]]))


def grow(text: Words, source: Words, here: slice, there: slice) -> tuple[slice, slice, bool]:
    """Fit each side's span to the other's words in turn, until both hold still; also whether they match.

    A seed's spans hold only some of the passage's words, so at first a missing word costs little.
    """
    for turn, missing in enumerate(_MISSING):
        fitted, evidence, share = _fit(text, here, source.spellings[there], missing)
        if share < _LEAST_SHARE[turn > 0] or fitted.stop - fitted.start > LONGEST_SHUFFLE:
            return fitted, there, False
        source_fitted, _, source_share = _fit(source, there, text.spellings[fitted], missing)
        still, here, there = (fitted, source_fitted) == (here, there), fitted, source_fitted
        if still and missing == _MISSING[-1]:
            break
    return here, there, evidence >= _EVIDENCE and source_share >= _LEAST_SHARE[1]


def _fit(words: Words, near: slice, bag: NDArray[np.uint32], missing: float) -> tuple[slice, float, float]:
    """The stretch that is best explained as drawn from the bag, its evidence, and its share in the bag."""
    margin = 2 * len(bag) + 32
    region = slice(max(0, near.start - margin), near.stop + margin)
    # A few false hits from the short hash only blur the edges: the words are compared in full later.
    in_bag = np.zeros(1 << 16, dtype=np.bool_)
    in_bag[bag.astype(np.uint16)] = True
    inside = in_bag.take(words.spellings[region].astype(np.uint16))
    gains = np.where(inside, np.maximum(words.weights[region] - log(len(bag)), _LEAST_GAIN), -missing)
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
