"""Places where the text and a source look alike, found for all sources at once and worth a closer look."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.index import PHRASE_WORDS, Keys
from aradash.matching.lookup import Hits, Lookup
from aradash.matching.words import Words, groups, pack, unpack

BLOCK = 32
"""Words of the text whose rare stems are looked for together, in any order."""
WINDOWS = (96, 768)
"""Words of a source in which they are looked for."""
_BAND_BITS = 7
_REACH = 24
_PHRASE_EVIDENCE = 36.0
_CHAIN_EVIDENCE = 16.0
_BLOCK_SHARE = 0.6
_BLOCK_EVIDENCE = 14.0
_HITS_AT_ONCE = 1 << 22


class Reach(NamedTuple):
    """How many places in the sources are followed up for one phrase, and for one rare stem."""

    phrases: int = 64
    stems: int = 2048


class Seeds(NamedTuple):
    here: NDArray[np.int64]
    there: NDArray[np.int64]
    size: NDArray[np.int64]
    """The words known to be equal from there on, or the window of the source for a block."""


def find_seeds(text: Words, lookup: Lookup, reach: Reach, shortest: int) -> tuple[Seeds, Seeds]:
    """Seeds of passages in the source's order, and of shuffled ones."""
    keys = Keys.of(text)
    phrases = _phrases(text, lookup.hits("phrases", keys.phrases, reach.phrases), shortest)
    hits = lookup.hits("stems", keys.stems, reach.stems)
    chains = _chains(text, lookup, hits)
    ordered = Seeds(*map(np.concatenate, zip(phrases, chains, strict=True)))
    return ordered, _blocks(text, lookup, hits, keys)


def _phrases(text: Words, hits: Hits, shortest: int) -> Seeds:
    """Runs of equal stems that are long enough to be a match, or rare enough to be part of one."""
    diagonals, here = unpack(pack(hits.there - hits.here + len(text), hits.here))
    firsts, counts = groups((diagonals << 32) + here - np.arange(len(here)))
    here, sizes = here[firsts], counts + PHRASE_WORDS - 1
    totals = np.concatenate([[0], text.weights.cumsum(dtype=np.float64)])
    kept = (sizes >= shortest) | (totals[here + sizes] - totals[here] >= _PHRASE_EVIDENCE)
    kept = np.flatnonzero(kept)[np.argsort(-sizes[kept], kind="stable")]
    return Seeds(here[kept], (diagonals[firsts] + here - len(text))[kept], sizes[kept])


def _chains(text: Words, lookup: Lookup, hits: Hits) -> Seeds:
    """Rare stems that follow each other at about the same distances on both sides."""
    diagonals = hits.there - hits.here + len(text)
    low = (1 << _BAND_BITS) - 1
    packed = (diagonals >> _BAND_BITS << 32 | hits.here) << _BAND_BITS | diagonals & low
    packed.sort()
    packed = packed[_crowded(packed >> _BAND_BITS, _REACH * 2, 3)]
    along, drift = packed >> _BAND_BITS, packed & low
    here = along & 0xFFFFFFFF
    there = (along >> 32 << _BAND_BITS | drift) + here - len(text)
    weights = np.minimum(text.weights.take(here), lookup.weights(there))
    links = []
    for lag in (1, 2, 3):
        step, shift = along[lag:] - along[:-lag], drift[lag:] - drift[:-lag]
        cost = 3 + 0.1 * step + 0.5 * np.abs(shift)
        # Neighbours are often one name or term, and count as little more than one word.
        cost = np.where((step == 1) & (shift == 0), np.maximum(weights[lag:] - 2, cost), cost)
        links.append((lag, np.where((step > 0) & (step + shift > 0), cost, np.inf)))
    scores = weights.astype(np.float64)
    for _ in range(4):
        for lag, cost in links:
            np.maximum(scores[lag:], scores[:-lag] - cost + weights[lag:], out=scores[lag:])
    peaks = scores >= _CHAIN_EVIDENCE
    peaks[:-1] &= ~(peaks[1:] & (along[1:] - along[:-1] <= _REACH // 2))
    return Seeds(here[peaks], there[peaks], np.ones(np.count_nonzero(peaks), dtype=np.int64))


def _blocks(text: Words, lookup: Lookup, hits: Hits, keys: Keys) -> Seeds:
    """Blocks of the text with most of their rare stems in one window of a source."""
    packed = (hits.here // BLOCK << 32 | hits.there) * BLOCK + hits.here % BLOCK
    packed.sort()
    _, rare = unpack(keys.stems)
    wanted = np.bincount(rare // BLOCK, minlength=len(text) // BLOCK + 1)
    found = []
    for window in WINDOWS[::-1]:
        packed = packed[_crowded(packed // BLOCK, window, 5)]
        along, offsets = np.divmod(packed, BLOCK)
        blocks, there = along >> 32, along & 0xFFFFFFFF
        # Which of the block's words each window holds, as bits: a repeated stem then counts once.
        held = np.zeros(len(along), dtype=np.int64)
        stops = along.searchsorted(along + window)
        need = np.maximum(wanted[blocks] * (_BLOCK_SHARE if window == WINDOWS[0] else 0.85), 5)
        firsts = np.flatnonzero(stops - np.arange(len(along)) >= need)
        edges = np.stack([firsts, stops[firsts]], axis=1).ravel()
        held = np.bitwise_or.reduceat(np.append(1 << offsets, 0), edges)[::2]
        counts = np.bitwise_count(held).astype(np.int64)
        enough = counts >= need[firsts]
        firsts, counts = firsts[enough], counts[enough]
        # The fullest window of each block in each source.
        cells = blocks[firsts] << 32 | lookup.owners(there[firsts])
        order = np.lexsort((-counts, cells))
        firsts = firsts[order[groups(cells[order])[0]]]
        found.append(Seeds(blocks[firsts] * BLOCK, there[firsts], np.full(len(firsts), window)))
    return Seeds(*map(np.concatenate, zip(*found[::-1], strict=True)))


def _crowded(places: NDArray[np.int64], distance: int, count: int) -> NDArray[np.bool_]:
    """Which sorted places are among `count` that lie within the distance."""
    kept = np.zeros(len(places), dtype=np.bool_)
    close = places[count - 1 :] - places[: 1 - count] <= distance
    for offset in range(count):
        kept[offset : offset + len(close)] |= close
    return kept
