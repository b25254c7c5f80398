"""From seeds to passages: what the text shares with one source."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.wording.edges import Passage, copied_parts, fitted
from aradash.matching.wording.index import PHRASE_WORDS
from aradash.matching.wording.ordered import align
from aradash.matching.wording.seeds import Seeds
from aradash.matching.wording.shuffled import grow, pair_up
from aradash.matching.words import Words, groups
from aradash.text.ranges import ranges

EVIDENCE = 62.0
"""The log-likelihood ratio at which a passage that is not word for word counts as a match."""
_SENTENCE_WORDS = 12
"""So many words in a row are a match even with one of them changed, added or dropped."""
_PIECE_EVIDENCE = 20.0
_JUMP_COST = 10.0
_TEXT_GAP, _SOURCE_GAP = 24, 40
_SHUFFLED_SHARE = 0.75
_SHUFFLED_GAIN = 4.0
"""For each pair of a shuffled passage, which so needs 16 words."""
_FEWEST_NEW_PAIRS, _BETTER = 4, 1.1
"""A shuffled passage must pair so many more words, and times as many, as any ordered piece in it."""
_TRIES = 3
_ORDERED_SHARE = 0.6
_UNSEEN, _PAIRED, _SETTLED = range(3)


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
    for whole in pieces if len(pieces) < 2 else _joined(pieces):
        for piece in map(whole.part, copied_parts(text, whole.here)):
            if piece.gains.sum() >= EVIDENCE or _is_word_for_word(piece, shortest):
                yield fitted(text, source, piece.here, piece.there, shortest)


def _is_word_for_word(piece: _Piece, shortest: int) -> bool:
    if len(piece.here) < min(shortest, _SENTENCE_WORDS - 1):
        return False
    steps = np.arange(len(piece.here))
    firsts, sizes = groups((piece.here - steps << 32) + piece.there - steps)
    gaps = np.array([places[firsts[1:]] - places[firsts[1:] - 1] - 1 for places in piece[:2]])
    fewer, more = gaps.min(axis=0), gaps.max(axis=0)
    bridged = (sizes[:-1] + fewer + sizes[1:])[(fewer >= 0) & (more == 1)]
    return bool(sizes.max() >= shortest or bridged.max(initial=0) >= _SENTENCE_WORDS)


def _ordered_pieces(text: Words, source: Words, seeds: list[list[int]], shortest: int) -> list[_Piece]:
    pieces, seen = [], bytearray(len(text))
    for first, stop, there, _ in seeds:
        if seen.count(_UNSEEN, first, stop) < min(stop - first, PHRASE_WORDS):
            continue
        # Not aligning far into what is already settled keeps repetitive text linear.
        first, there = (place + seen.find(_UNSEEN, first) - first for place in (first, there))
        low = max(0, seen.rfind(_SETTLED, 0, first) - shortest)
        high = seen.find(_SETTLED, first) % (len(text) + 1) + shortest
        chain = align(text[low:high], source, first - low, there)
        if sum(run.evidence for run in chain) >= _PIECE_EVIDENCE or any(
            run.length >= shortest for run in chain
        ):
            starts, source_starts, lengths, evidence = map(np.array, zip(*chain, strict=True))
            here = ranges(starts + low, lengths)
            states = np.where(lengths >= shortest, _SETTLED, _PAIRED).repeat(lengths)
            np.frombuffer(seen, dtype=np.uint8)[here] = states
            pieces.append(_Piece(here, ranges(source_starts, lengths), (evidence / lengths).repeat(lengths)))
    return pieces


def _with_shuffled(text: Words, source: Words, seeds: list[list[int]], pieces: list[_Piece]) -> list[_Piece]:
    """A shuffled passage takes the place of the ordered pieces inside it."""
    holders, tries = np.zeros((2, len(text)), dtype=np.int32)
    partners = np.full(len(text), -1)
    for number, piece in reversed(list(enumerate(pieces, 1))):
        holders[piece.here] = number
        partners[piece.here] = piece.there
    found = []
    for first, stop, low, high in seeds:
        held = holders[first:stop].tolist()
        in_one_piece = held[0] and held[0] == held[-1] and held.count(held[0]) >= _ORDERED_SHARE * len(held)
        if in_one_piece or tries[first:stop].min() >= _TRIES:
            continue
        span, source_span, shuffled = grow(text, source, slice(first, stop), slice(low, high))
        tries[min(first, span.start) : max(stop, span.stop)] += 1
        if not shuffled:
            continue
        tries[span] = _TRIES
        pairs = _completed(text, source, span, source_span, partners)
        if len(pairs.here) < _SHUFFLED_SHARE * (source_span.stop - source_span.start):
            continue
        for piece in map(pairs.part, copied_parts(text, pairs.here)):
            first, stop = piece.here[0], piece.here[-1] + 1
            largest = np.bincount(holders[piece.here])[1:].max(initial=0)
            if len(piece.here) >= max(
                _SHUFFLED_SHARE * (stop - first), largest + _FEWEST_NEW_PAIRS, largest * _BETTER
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
    return _Piece(here + span.start, there[here] + source_span.start, np.full(len(here), _SHUFFLED_GAIN))


def _joined(pieces: list[_Piece]) -> Iterator[_Piece]:
    """Pieces that are neighbours on both sides, in any order, are one passage."""
    pieces = sorted(pieces, key=lambda piece: (piece.here[0], -len(piece.here)))
    stops = np.maximum.accumulate([piece.here[-1] + 1 for piece in pieces])
    cuts = [at for at in range(1, len(pieces)) if pieces[at].here[0] - stops[at - 1] > _TEXT_GAP]
    for start, end in pairwise([0, *cuts, len(pieces)]):
        yield from _joined_in_source(pieces[start:end]) if end - start > 1 else [pieces[start]]


def _joined_in_source(pieces: list[_Piece]) -> Iterator[_Piece]:
    there = np.concatenate([piece.there for piece in pieces])
    # Phrases that together fill one stretch of the source belong together, however far each has moved.
    filled = np.count_nonzero(np.diff(np.sort(there))) >= _ORDERED_SHARE * np.ptp(there)
    group: list[_Piece] = []
    stop = low = high = 0
    # A term that the text comes back to is evidence only once.
    least, used = there.min(), np.zeros(np.ptp(there) + 1, dtype=np.bool_)
    for piece in pieces:
        box = Passage.of(piece.here, piece.there)
        new = piece.part((piece.here >= stop) & ~used[piece.there - least])
        near = filled or max(box.source_first - high, low - box.source_stop) <= _SOURCE_GAP
        if box.stop <= stop or (group and near and new.gains.sum() <= _JUMP_COST):
            # It lies in a stretch that may yet be cut out, or adds little: it stands or falls alone.
            yield piece
        elif group and near:
            if box.first < stop - PHRASE_WORDS:
                yield piece
            new.gains[0] -= _JUMP_COST
            group.append(new)
            used[new.there - least] = True
            stop, low, high = box.stop, min(low, box.source_first), max(high, box.source_stop)
        else:
            yield from _as_one(group)
            used[low - least : high - least] = False
            used[piece.there - least] = True
            group, stop, low, high = [piece], box.stop, box.source_first, box.source_stop
    yield from _as_one(group)


def _as_one(group: list[_Piece]) -> list[_Piece]:
    return group if len(group) < 2 else [_Piece(*map(np.concatenate, zip(*group, strict=True)))]
