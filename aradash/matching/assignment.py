"""The assignment's own wording: what most of a large class has, and only as a small part of each text."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aradash.matching.arrays import groups
from aradash.matching.words import Words
from aradash.text.tokens import ngram_ids

SMALLEST_CLASS = 10
LARGEST_SHARE = 0.2
_PHRASE_WORDS = 5
_EXCEPTIONS = 0.1
"""The share of holders in which it may be more, so that one near-empty submission does not decide."""
_OFTEN = 0.2
_SAME_HOLDERS = 0.85
_EDIT = 6
"""Common wording with gaps this short is one passage, with a few words changed."""
_FEWEST_WORDS = 8


def assignment_words(texts: Sequence[Words], shortest: int) -> list[NDArray[np.bool_]]:
    """For each text, which of its words are the assignment's."""
    marked = [np.zeros(len(text), dtype=np.bool_) for text in texts]
    if len(texts) < SMALLEST_CLASS:
        return marked
    phrases = [ngram_ids(text.stems, _PHRASE_WORDS) for text in texts]
    every = np.sort(np.concatenate([_distinct(own) for own in phrases]))
    firsts, holders = groups(every)
    # Where many copy a passage with changes, few of its phrases reach a majority: its size needs the rest.
    often = holders > _OFTEN * len(texts)
    common, in_most = every[firsts[often]], holders[often] > len(texts) / 2
    if not in_most.any():
        return marked
    numbers = [common.searchsorted(own).clip(max=len(common) - 1) for own in phrases]
    places = [np.flatnonzero(common[number] == own) for number, own in zip(numbers, phrases, strict=True)]
    numbers = [number[at] for number, at in zip(numbers, places, strict=True)]
    holds = np.zeros((len(common), len(texts)), dtype=np.bool_)
    for column, own in enumerate(numbers):
        holds[own, column] = True
    large = np.zeros(len(common), dtype=np.intp)
    for text, at, own in zip(texts, places, numbers, strict=True):
        large[own[_in_large_passage(at, holds[own], len(text))]] += 1
    small = in_most & (large <= _EXCEPTIONS * holds.sum(axis=1))
    for mask, at, own in zip(marked, places, numbers, strict=True):
        mask[at[small[own], None] + np.arange(_PHRASE_WORDS)] = True
        _, sizes = groups(mask)
        mask &= (sizes >= min(shortest, _FEWEST_WORDS)).repeat(sizes)
    return marked


def _distinct(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    ordered = np.sort(values)
    return ordered[groups(ordered)[0]]


def _in_large_passage(places: NDArray[np.intp], holds: NDArray[np.bool_], words: int) -> NDArray[np.bool_]:
    """For a text's common phrases: whether the wording that the same people share is a large part of it."""
    if not len(places):
        return np.zeros(0, dtype=np.bool_)
    firsts, sizes = groups((np.diff(places, prepend=0) > _PHRASE_WORDS + _EDIT).cumsum())
    lengths = places[firsts + sizes - 1] - places[firsts] + _PHRASE_WORDS
    holders = (np.add.reduceat(holds, firsts, dtype=np.int32) > sizes[:, None] / 4).astype(np.float32)
    both, each = holders @ holders.T, holders.sum(axis=1)
    alike = both >= _SAME_HOLDERS * (each + each[:, None] - both)
    return np.asarray(alike @ lengths >= LARGEST_SHARE * words).repeat(sizes)
