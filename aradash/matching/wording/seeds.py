"""Places where the text and a source look alike, found for all sources at once and worth a closer look."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.wording.index import PHRASE_WORDS, phrase_keys, stem_keys
from aradash.matching.wording.lookup import Found, Hits, Lookup
from aradash.matching.words import Words, groups, pack, unpack
from aradash.text.ranges import ranges

_WORDS_AT_ONCE = 1 << 14

# Which rare stems are looked up: in each block of the text, those with the fewest places in the sources.
_BLOCK = 32
_HITS_PER_BLOCK, _HITS_PER_BLOCK_AND_SOURCE_WORD = 64, 1e-4
_FEWEST_STEMS, _OVERDRAFT = 7, 6
"""To look up that many stems, a block may spend so many times its budget."""
_LEAST_WEIGHT = 3.5

# The thresholds below are weights in nats. They trade time for recall, and never accept a match.
_SURE_RUN = 7
_PHRASE_EVIDENCE, _SUPPORT = 20.0, 24.0
_CONTEXT, _DRIFT = 12, 3

_BAND_BITS, _REACH, _CHAIN_ROUNDS = 7, 24, 4
_LINK_COST, _PER_WORD, _PER_SHIFT, _NEIGHBOUR_GAIN = 3.0, 0.1, 0.5, 2.0
_SMALLEST_SOURCES = 10_000
_CHAIN_EVIDENCE = 2.5
"""Above the log of the sources' size, which is what chance alone reaches."""

_CLUSTER_STEMS, _FARTHEST_MOVE = 5, 1024
_CLUSTER_EVIDENCE = 6.0
_CLUSTERS_PER_BLOCK = 4

Boxes = NDArray[np.int64]
"""Rows of four places: a stretch of the text, first and stop, and one of the sources."""


class Reach(NamedTuple):
    """Bounds on the work for wording that very many sources have."""

    sources: int = 64
    """How many are followed up for one passage."""
    stems: int = 2048
    """How many places are followed up for one rare stem."""


@dataclass(frozen=True)
class Seeds:
    """For one source: rows as in `Boxes`, with places counted in that source."""

    ordered: list[list[int]] = field(default_factory=list)
    """Equal stems in a row, the longest runs first."""
    shuffled: list[list[int]] = field(default_factory=list)

    @property
    def words(self) -> int:
        return sum(stop - first for first, stop, _, _ in self.ordered)

    def where(self, wanted: NDArray[np.bool_]) -> "Seeds":
        """Those whose middle is a wanted word of the text."""
        kinds = (self.ordered, self.shuffled)
        return Seeds(*([box for box in boxes if wanted[(box[0] + box[1]) // 2]] for boxes in kinds))


def find_seeds(text: Words, lookup: Lookup, reach: Reach, shortest: int) -> dict[int, Seeds]:
    """By the source's number."""
    phrases = lookup.find("phrases", phrase_keys(text)).hits(reach.sources)
    ordered, shuffled = [_phrases(text, lookup, phrases, shortest)], []
    for first in range(0, len(text) + 1, _WORDS_AT_ONCE):
        part, shift = text[first : first + _WORDS_AT_ONCE + _BLOCK], np.array([first, first, 0, 0])
        found = lookup.find("stems", stem_keys(part))
        chosen = _rarest(found, reach, int(lookup.bounds[-1])) & (part.weights[found.places] >= _LEAST_WEIGHT)
        hits = found.hits(chosen * reach.stems)
        ordered.append(_chains(part, lookup, hits) + shift)
        shuffled.append(_clusters(part, lookup, hits, np.sort(found.places[chosen])) + shift)
    seeds: dict[int, Seeds] = defaultdict(Seeds)
    for number, box in _by_source(ordered, lookup):
        seeds[number].ordered.append(box)
    for number, box in _by_source(shuffled, lookup):
        seeds[number].shuffled.append(box)
    return seeds


def _by_source(parts: list[Boxes], lookup: Lookup) -> Iterator[tuple[int, list[int]]]:
    boxes = np.concatenate(parts)
    owners = lookup.owners(boxes[:, 2])
    boxes[:, 2:] -= lookup.bounds[owners, None]
    return zip(owners.tolist(), boxes.tolist(), strict=True)


def _rarest(found: Found, reach: Reach, source_words: int) -> NDArray[np.bool_]:
    """In each block of the text, the stems with the fewest places, as many as a budget of hits allows."""
    counts = np.minimum(found.counts, reach.stems)
    blocks, rest = unpack(pack(found.places // _BLOCK, counts << 16 | np.arange(len(counts))))
    order = rest & 0xFFFF
    firsts, sizes = groups(blocks)
    counts = counts[order]

    def so_far(values: NDArray) -> NDArray[np.int64]:
        totals = values.cumsum()
        return totals - (totals[firsts] - values[firsts]).repeat(sizes)

    budget = _HITS_PER_BLOCK + _HITS_PER_BLOCK_AND_SOURCE_WORD * source_words
    chosen = np.empty(len(order), dtype=np.bool_)
    chosen[order] = so_far(counts) <= budget * np.where(so_far(counts > 0) <= _FEWEST_STEMS, _OVERDRAFT, 1)
    return chosen


def _phrases(text: Words, lookup: Lookup, hits: Hits, shortest: int) -> Boxes:
    """Runs of equal stems that are long enough to be a match, or have more shared words around them."""
    diagonals, here = unpack(pack(hits.there - hits.here + len(text), hits.here))
    firsts, counts = groups((diagonals << 32) + here - np.arange(len(here)))
    here, sizes = here[firsts], counts + PHRASE_WORDS - 1
    there = diagonals[firsts] + here - len(text)
    totals = np.concatenate([[0], text.weights.cumsum(dtype=np.float64)])
    kept = sizes >= min(shortest, _SURE_RUN)
    maybe = np.flatnonzero(~kept & (totals[here + sizes] - totals[here] >= _PHRASE_EVIDENCE))
    kept[maybe] = _support(text, lookup, here[maybe], there[maybe], sizes[maybe]) >= _SUPPORT
    boxes = np.array([here, here + sizes, there, there + sizes]).T[kept]
    return boxes[np.lexsort((here[kept], -sizes[kept]))]


def _support(
    text: Words, lookup: Lookup, here: NDArray[np.int64], there: NDArray[np.int64], sizes: NDArray[np.int64]
) -> NDArray[np.float32]:
    """The weight of the words on both sides of each run that the source has at about the same place."""
    wide = np.arange(_CONTEXT + 2 * _DRIFT) - _DRIFT
    offsets = np.stack(np.broadcast_arrays(wide - _CONTEXT, wide + sizes[:, None]))
    others = lookup.read("stems", there[:, None] + offsets)
    places = here[:, None] + offsets[..., _DRIFT:-_DRIFT]
    stems, shared = text.stems.take(places, mode="clip"), np.zeros(places.shape, dtype=np.bool_)
    for shift in range(2 * _DRIFT + 1):
        shared |= stems == others[..., shift : shift + _CONTEXT]
    return np.asarray((text.weights.take(places, mode="clip") * shared).sum(axis=(0, 2)))


def _chains(text: Words, lookup: Lookup, hits: Hits) -> Boxes:
    """Rare stems that follow each other at about the same distances on both sides."""
    # Sorting by band of diagonals, then along the text, puts the hits of one chain next to each other.
    diagonals = hits.there - hits.here + len(text)
    low = (1 << _BAND_BITS) - 1
    packed = (diagonals >> _BAND_BITS << 32 | hits.here) << _BAND_BITS | diagonals & low
    packed.sort()
    close = packed[2:] - packed[:-2] <= _REACH << _BAND_BITS
    crowded = np.zeros(len(packed), dtype=np.bool_)
    for offset in range(3):
        crowded[offset : offset + len(close)] |= close
    packed = packed[crowded]
    along, drift = packed >> _BAND_BITS, packed & low
    here = along & 0xFFFFFFFF
    there = (along >> 32 << _BAND_BITS | drift) + here - len(text)
    weights = np.minimum(text.weights.take(here), lookup.read("weights", there))
    links = []
    for lag in (1, 2):
        step = (along[lag:] - along[:-lag]).astype(np.float32)
        shift = (drift[lag:] - drift[:-lag]).astype(np.float32)
        gain = weights[lag:] - _LINK_COST - _PER_WORD * step - _PER_SHIFT * np.abs(shift)
        # Neighbours are often one name or term, and count as little more than one word.
        gain[(step == 1) & (shift == 0)] = _NEIGHBOUR_GAIN
        gain[(step == 0) | (step + shift <= 0)] = -np.inf
        links.append((lag, gain))
    scores = weights
    for _ in range(_CHAIN_ROUNDS):
        for lag, gain in links:
            np.maximum(scores[lag:], scores[:-lag] + gain, out=scores[lag:])
    peaks = scores >= _CHAIN_EVIDENCE + np.log(lookup.bounds[-1] + _SMALLEST_SOURCES)
    peaks[:-1] &= ~(peaks[1:] & (along[1:] - along[:-1] <= _REACH // 2))
    here, there = here[peaks], there[peaks]
    return np.array([here, here + 1, there, there + 1]).T


def _clusters(text: Words, lookup: Lookup, hits: Hits, places: NDArray[np.int64]) -> Boxes:
    """Consecutive rare stems of the text that are all near each other in a source, in any order."""
    ranks = np.zeros(len(text), dtype=np.int64)
    ranks[places] = np.arange(len(places))
    packed = ranks.take(hits.here) << 32 | hits.there
    packed.sort()
    # Starting at every second stem halves the work and loses little.
    starts = packed[packed & 1 << 32 == 0]
    packed = np.concatenate([[-1 << 40], packed, [1 << 62]])
    low, high = np.zeros((2, len(starts)), dtype=np.int64)
    for step in range(1, _CLUSTER_STEMS):
        wanted = starts + (step << 32)
        at = packed.searchsorted(wanted)
        before, after = packed.take(at - 1) - wanted, packed.take(at) - wanted
        move = np.where(after < -before, after, before)
        near = np.flatnonzero(np.abs(move) <= _FARTHEST_MOVE)
        starts, low, high = starts[near], np.minimum(low, move)[near], np.maximum(high, move)[near]
    rank, there = starts >> 32, starts & 0xFFFFFFFF
    weights = text.weights[places[rank[:, None] + np.arange(_CLUSTER_STEMS)]]
    evidence = (
        weights.sum(axis=1) - weights.max(axis=1) - (_CLUSTER_STEMS - 1) * np.log(high - low + _BLOCK / 2)
    )
    boxes = np.array([places[rank], places[rank + _CLUSTER_STEMS - 1] + 1, there + low, there + high + 1]).T
    kept = (evidence >= _CLUSTER_EVIDENCE) & (lookup.owners(boxes[:, 2]) == lookup.owners(there + high))
    boxes, evidence = boxes[kept], evidence[kept]
    # The few strongest of each block in each source, and all of those strongest first.
    cells = boxes[:, 0] // _BLOCK << 32 | lookup.owners(boxes[:, 2])
    order = np.lexsort((-evidence, cells))
    firsts, sizes = groups(cells[order])
    order = order[ranges(firsts, np.minimum(sizes, _CLUSTERS_PER_BLOCK))]
    return boxes[order[np.argsort(-evidence[order], kind="stable")]]
