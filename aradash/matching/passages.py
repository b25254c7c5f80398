"""From seeds to passages: what the text shares with one source."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.edges import Passage, copied_parts, to_sentence_edges
from aradash.matching.index import PHRASE_WORDS
from aradash.matching.ordered import align
from aradash.matching.seeds import Seeds
from aradash.matching.shuffled import grow, pair_up
from aradash.matching.words import Words, groups

EVIDENCE = 55.0
"""The log-likelihood ratio at which a passage that is not word for word counts as a match."""
_PIECE_EVIDENCE = 20.0
_JUMP_COST = 10.0
_TEXT_GAP, _SOURCE_GAP = 24, 40
_SHUFFLED_SHARE = 0.75
_FEWEST_NEW_PAIRS = 4


class _Piece(NamedTuple):
    here: NDArray[np.int64]
    there: NDArray[np.int64]
    gains: NDArray[np.float64]
    """Each pair's part of the evidence."""

    def part(self, which: slice | NDArray[np.bool_]) -> "_Piece":
        return _Piece(self.here[which], self.there[which], self.gains[which])


def find_passages(text: Words, source: Words, seeds: Seeds, shortest: int) -> Iterator[Passage]:
    pieces = _ordered_pieces(text, source, seeds.ordered, shortest)
    if pieces or seeds.shuffled:
        pieces = _with_shuffled(text, source, seeds.shuffled, pieces)
    for whole in _joined(pieces):
        for piece in map(whole.part, copied_parts(text, whole.here)):
            if piece.gains.sum() >= EVIDENCE or _longest_run(piece) >= shortest:
                yield to_sentence_edges(text, source, Passage.of(piece.here, piece.there), shortest)


def _longest_run(piece: _Piece) -> int:
    steps = np.arange(len(piece.here))
    return int(groups((piece.here - steps << 32) + piece.there - steps)[1].max())


def _ordered_pieces(text: Words, source: Words, seeds: list[list[int]], shortest: int) -> list[_Piece]:
    pieces, unseen = [], bytearray(b"\1") * len(text)
    for first, stop, there, _ in seeds:
        if unseen.count(1, first, stop) >= min(stop - first, PHRASE_WORDS):
            chain = align(text, source, first, there)
            if chain and (sum(run.evidence for run in chain) >= _PIECE_EVIDENCE or stop - first >= shortest):
                here, there, gains = [], [], []
                for run in chain:
                    here += range(run.here, run.here + run.length)
                    there += range(run.there, run.there + run.length)
                    gains += [run.evidence / run.length] * run.length
                    unseen[run.here : run.here + run.length] = bytes(run.length)
                pieces.append(_Piece(np.array(here), np.array(there), np.array(gains)))
    return pieces


def _with_shuffled(text: Words, source: Words, seeds: list[list[int]], pieces: list[_Piece]) -> list[_Piece]:
    """A shuffled passage takes the place of the ordered pieces inside it."""
    holders, tried = np.zeros(len(text), dtype=np.int32), bytearray(len(text))
    partners = np.full(len(text), -1)
    for number, piece in reversed(list(enumerate(pieces, 1))):
        holders[piece.here] = number
        partners[piece.here] = piece.there
    found = []
    for first, stop, low, high in seeds:
        held = holders[first:stop].tolist()
        in_one_piece = held[0] and held[0] == held[-1] and held.count(held[0]) >= _SHUFFLED_SHARE * len(held)
        if in_one_piece or tried.count(0, first, stop) == 0:
            continue
        spans = grow(text, source, slice(first, stop), slice(low, high))
        if spans is None:
            continue
        span, source_span = spans
        tried[span] = b"\1" * (span.stop - span.start)
        pairs = _completed(text, source, span, source_span, partners)
        if len(pairs.here) < _SHUFFLED_SHARE * (source_span.stop - source_span.start):
            continue
        for piece in map(pairs.part, copied_parts(text, pairs.here)):
            first, stop = piece.here[0], piece.here[-1] + 1
            largest = np.bincount(holders[piece.here])[1:].max(initial=0)
            if len(piece.here) >= max(
                _SHUFFLED_SHARE * (stop - first), largest + _FEWEST_NEW_PAIRS, largest * 1.1
            ):
                found.append(piece)
                holders[first:stop] = len(pieces) + len(found)
    if not found:
        return pieces
    for piece in pieces:
        replaced = holders[piece.here] > len(pieces)
        found += [
            piece.part(slice(at, at + size))
            for at, size in zip(*groups(replaced), strict=True)
            if not replaced[at]
        ]
    return found


def _completed(
    text: Words, source: Words, span: slice, source_span: slice, partners: NDArray[np.int64]
) -> _Piece:
    """The ordered pairs inside the spans, and the words left over on both sides paired in any order."""
    there = partners[span] - source_span.start
    there[(there < 0) | (there >= source_span.stop - source_span.start)] = -1
    free = np.ones(source_span.stop - source_span.start, dtype=np.bool_)
    free[there[there >= 0]] = False
    left, source_left = np.flatnonzero(there < 0), np.flatnonzero(free)
    a, b = pair_up(text.stems[span][left], source.stems[source_span][source_left])
    there[left[a]] = source_left[b]
    # The same source passage may have been used twice.
    left = np.flatnonzero(there < 0)
    if len(left) > _TEXT_GAP:
        a, b = pair_up(text.stems[span][left], source.stems[source_span])
        if len(a) >= _SHUFFLED_SHARE * len(left):
            there[left[a]] = b
    here = np.flatnonzero(there >= 0)
    return _Piece(here + span.start, there[here] + source_span.start, np.full(len(here), 4.0))


def _joined(pieces: list[_Piece]) -> Iterator[_Piece]:
    """Pieces that are neighbours on both sides, in any order, are one passage."""
    if len(pieces) < 2:
        yield from pieces
        return
    group: list[_Piece] = []
    stop = low = high = 0
    for piece in sorted(pieces, key=lambda piece: (piece.here[0], -len(piece.here))):
        box = Passage.of(piece.here, piece.there)
        if box.stop <= stop:
            continue
        if (
            group
            and box.first - stop <= _TEXT_GAP
            and max(box.source_first - high, low - box.source_stop) <= _SOURCE_GAP
        ):
            new = piece.part(piece.here >= stop)
            if new.gains.sum() > _JUMP_COST:
                new.gains[0] -= _JUMP_COST
                group.append(new)
                stop, low, high = box.stop, min(low, box.source_first), max(high, box.source_stop)
            continue
        if group:
            yield _Piece(*map(np.concatenate, zip(*group, strict=True)))
        group, stop, low, high = [piece], box.stop, box.source_first, box.source_stop
    yield _Piece(*map(np.concatenate, zip(*group, strict=True)))
