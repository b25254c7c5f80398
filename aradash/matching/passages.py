"""From seeds to passages: what the text shares with one source, with tight edges."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.ordered import Run, align, gap_cost
from aradash.matching.seeds import BLOCK
from aradash.matching.shuffled import grow, pair_up
from aradash.matching.words import Words
from aradash.text.ranges import ranges

EVIDENCE = 60.0
"""The log-likelihood ratio at which a passage that is not word for word counts as a match."""
_PIECE_EVIDENCE = 20.0
_SHUFFLED_EVIDENCE = 40.0
_EDGE_EVIDENCE = 8.0
_BREAK = 12.0
"""A gap ends a passage when it is this unlikely (-ln) at the passage's own rate of shared words."""
_SOURCE_GAP = 40

Seed = tuple[int, int, int]


class Passage(NamedTuple):
    """The places of paired words, rising in the text, and the passage's words on each side."""

    here: NDArray[np.int64]
    there: NDArray[np.int64]
    first: int
    stop: int
    source_first: int
    source_stop: int


class _Piece(NamedTuple):
    here: NDArray[np.int64]
    there: NDArray[np.int64]
    evidence: float
    """Infinite if it is long enough and word for word."""


def find_passages(
    text: Words, source: Words, ordered: Iterable[Seed], shuffled: Iterable[Seed], shortest: int
) -> Iterator[Passage]:
    pieces = _ordered_pieces(text, source, ordered, shortest)
    pieces = _with_shuffled(text, source, shuffled, pieces)
    for piece in _joined(pieces):
        if piece.evidence >= EVIDENCE:
            yield _to_sentence_edges(text, source, piece)


def _ordered_pieces(text: Words, source: Words, seeds: Iterable[Seed], shortest: int) -> list[_Piece]:
    pieces, seen = [], bytearray(len(text))
    for here, there, size in seeds:
        if not seen[here + size // 2] or (size > 1 and seen.count(0, here, here + size) >= min(size, 5)):
            chain = align(text, source, here, there)
            for runs in _split(text, chain):
                evidence = _evidence(runs)
                if max(run.length for run in runs) >= shortest:
                    evidence = np.inf
                if evidence >= _PIECE_EVIDENCE:
                    first, stop = runs[0].here, runs[-1].here + runs[-1].length
                    seen[first:stop] = b"\1" * (stop - first)
                    starts, source_starts, lengths = np.array([run[:3] for run in runs]).T
                    places = ranges(starts, lengths)
                    pieces.append(_Piece(places, places + (source_starts - starts).repeat(lengths), evidence))
    return pieces


def _evidence(runs: list[Run]) -> float:
    gaps = (gap_cost(b.here - a.here - a.length, b.there - a.there - a.length) for a, b in pairwise(runs))
    return sum(run.evidence for run in runs) - sum(gaps)


def _longest_gap(shared: int, words: int) -> float:
    return _BREAK / -log(max(0.1, 1 - shared / (words + 2)))


def _split(text: Words, chain: list[Run]) -> Iterator[list[Run]]:
    """Sentences of the writer's own are cut out: at the ends, and between two copied ones."""
    if len(chain) < 2:
        yield from filter(None, [chain])
        return
    if _evidence(chain) < _PIECE_EVIDENCE:
        return
    yield from _trimmed(text, chain)


def _trimmed(text: Words, chain: list[Run]) -> Iterator[list[Run]]:
    gaps = [b.here - a.here - a.length for a, b in pairwise(chain)]
    opens = text.opens[chain[0].here : chain[-1].here + chain[-1].length].tobytes()
    base = chain[0].here
    breaks = [
        number
        for number, (a, b) in enumerate(pairwise(chain), 1)
        if opens.find(1, a.here + a.length - base, b.here + 1 - base) >= 0
    ]
    first, stop = 0, len(chain)
    for number in breaks:
        if _evidence(chain[first : number + 1]) - chain[number].evidence >= _EDGE_EVIDENCE:
            break
        first = number
    for number in breaks[::-1]:
        if (
            number <= first
            or _evidence(chain[number - 1 : stop]) - chain[number - 1].evidence >= _EDGE_EVIDENCE
        ):
            break
        stop = number
    shared = sum(run.length for run in chain[first:stop])
    longest = _longest_gap(
        shared, shared + sum(gaps[first : stop - 1]) - max(gaps[first : stop - 1], default=0)
    )
    cuts = [number for number in breaks if first < number < stop and gaps[number - 1] > longest]
    for start, end in pairwise([first, *cuts, stop]):
        yield chain[start:end]


def _with_shuffled(text: Words, source: Words, seeds: Iterable[Seed], pieces: list[_Piece]) -> list[_Piece]:
    seeds = list(seeds)
    if not seeds:
        return pieces
    paired = np.zeros(len(text), dtype=np.bool_)
    for piece in pieces:
        paired[piece.here] = True
    explained = paired.copy()
    for piece in pieces:
        if piece.evidence >= EVIDENCE:
            explained[piece.here[0] : piece.here[-1] + 1] = True
    for here, there, window in seeds:
        if np.count_nonzero(explained[here : here + BLOCK]) > BLOCK * 0.7:
            continue
        grown = grow(text, source, slice(here, here + BLOCK), slice(there, there + window))
        if not grown or grown[2] < _SHUFFLED_EVIDENCE:
            continue
        span, source_span, _ = grown
        explained[span] = True
        places, partners = pair_up(text.spellings[span], source.spellings[source_span])
        size = max(span.stop - span.start, source_span.stop - source_span.start)
        if len(places) < 0.75 * size or len(places) - np.count_nonzero(paired[span]) < max(4, 0.05 * size):
            continue
        places, partners = places + span.start, partners + source_span.start
        pieces = [p for p in pieces if not span.start <= p.here[len(p.here) // 2] < span.stop] + [
            _Piece(places, partners, np.inf)
        ]
    return pieces


def _joined(pieces: list[_Piece]) -> Iterator[_Piece]:
    """Pieces that are neighbours on both sides, in any order, are one passage."""
    if len(pieces) < 2:
        yield from pieces
        return
    group: list[_Piece] = []
    first = last = low = high = shared = 0
    for piece in sorted(pieces, key=lambda piece: (piece.here[0], -len(piece.here))):
        start, end, least, most = (
            int(piece.here[0]),
            int(piece.here[-1]),
            piece.there.min(),
            piece.there.max(),
        )
        if group and end <= last:
            continue
        longest = _longest_gap(shared + len(piece.here), last - first + end - start + 2)
        if group and start - last - 1 <= longest and max(least - high, low - most) <= _SOURCE_GAP:
            new = piece.here > last
            group.append(_Piece(piece.here[new], piece.there[new], piece.evidence * new.mean() - 10))
            last, low, high, shared = end, min(low, least), max(high, most), shared + int(new.sum())
            continue
        if group:
            yield _one(group)
        group, first, last, low, high, shared = [piece], start, end, least, most, len(piece.here)
    yield _one(group)


def _one(group: list[_Piece]) -> _Piece:
    here, there, evidence = zip(*group, strict=True)
    return _Piece(np.concatenate(here), np.concatenate(there), sum(evidence))


def _to_sentence_edges(text: Words, source: Words, piece: _Piece) -> Passage:
    """A reworded passage may begin and end with changed words: take them in if both sentences end nearby."""
    first, stop = int(piece.here[0]), int(piece.here[-1]) + 1
    low, high = int(piece.there.min()), int(piece.there.max()) + 1
    reach = int(_longest_gap(len(piece.here), stop - first) / 2) if len(piece.here) < stop - first else 0
    before = [
        side.opens[max(0, at - reach) : at + 1].tobytes()[::-1].find(1)
        for side, at in ((text, first), (source, low))
    ]
    after = [
        (side.opens[at : at + reach + 1].tobytes() + b"\1")[: reach + 1].find(1)
        for side, at in ((text, stop), (source, high))
    ]
    if min(before) >= 0:
        first, low = first - before[0], low - before[1]
    if min(after) >= 0:
        stop, high = stop + after[0], high + after[1]
    return Passage(piece.here, piece.there, first, stop, low, high)
