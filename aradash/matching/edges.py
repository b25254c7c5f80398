"""Where a passage begins and ends: the writer's own words are left out, around it and inside it."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.words import Words

_CHANCE_RATE, _HIGHEST_RATE = 0.15, 0.95
"""Shares of words that are paired: in the writer's own sentence by chance, and at most in a copy."""
_CONTEXT = 40
_OWN_SENTENCE, _OWN_STRETCH = 11.0, 24.0
"""The log-likelihood ratio at which a stretch is the writer's own: if it holds a whole sentence, or not."""
_OVERHANG = 2
_CHANGED_EDGE = 6.0


class Passage(NamedTuple):
    """The places of paired words, rising in the text, and the passage's words on each side."""

    here: NDArray[np.int64]
    there: NDArray[np.int64]
    first: int
    stop: int
    source_first: int
    source_stop: int

    @classmethod
    def of(cls, here: NDArray[np.int64], there: NDArray[np.int64]) -> "Passage":
        return cls(here, there, int(here[0]), int(here[-1]) + 1, int(there.min()), int(there.max()) + 1)


def copied_parts(text: Words, here: NDArray[np.int64]) -> list[slice]:
    """The pairs, cut at each stretch that has far fewer of them than the words around it."""
    gaps = here[1:] - here[:-1] - 1
    if not len(gaps) or gaps.max() < 3:
        return [slice(0, len(here))]
    parts, start = [], 0
    for last, resumed in _thin_stretches(gaps):
        if _is_own(text, here, last, resumed):
            parts.append(slice(start, last + 1))
            start = resumed
    return [*parts, slice(start, len(here))]


def _thin_stretches(gaps: NDArray[np.int64]) -> Iterator[tuple[int, int]]:
    """The pairs before and after each longest stretch in which stray pairs are far outnumbered."""
    at = gaps.nonzero()[0]
    start = end = previous = depth = deepest = 0
    for place, gap in zip(at.tolist(), gaps[at].tolist(), strict=True):
        depth -= 2 * (place - previous)
        if depth <= 0 or depth < deepest - 6:
            if deepest >= 3:
                yield start, end
            start, depth, deepest = place, 0, 0
        depth, previous = depth + gap, place
        if depth >= deepest:
            deepest, end = depth, place + 1
    if deepest >= 3:
        yield start, end


def _is_own(text: Words, here: NDArray[np.int64], last: int, resumed: int) -> bool:
    first, stop = int(here[last]) + 1, int(here[resumed])
    low, high = max(0, last - _CONTEXT // 2), min(len(here) - 1, resumed + _CONTEXT // 2)
    around = (last - low + high - resumed + 2) / (int(here[high] - here[low]) + 1 - (stop - first))
    rate = min(max(around, 2 * _CHANCE_RATE), _HIGHEST_RATE)
    paired = resumed - last - 1
    evidence = paired * log(_CHANCE_RATE / rate) + (stop - first - paired) * log(
        (1 - _CHANCE_RATE) / (1 - rate)
    )
    if evidence < _OWN_SENTENCE:
        return False
    return evidence >= _OWN_STRETCH or np.count_nonzero(text.opens[max(0, first - 1) : stop + 2]) >= 2


def to_sentence_edges(text: Words, source: Words, passage: Passage, shortest: int) -> Passage:
    """Drops a word or two that hang over into another sentence, and takes in changed words up to its end."""
    opens = (
        text.opens[passage.first : passage.stop + 1].tobytes().ljust(passage.stop - passage.first + 1, b"\1")
    )
    head, tail = (max(0, side.find(1, 0, _OVERHANG + 1)) for side in (opens, opens[::-1]))
    if head or tail:
        kept = slice(*passage.here.searchsorted([passage.first + head, passage.stop - tail]))
        if kept.stop - kept.start >= shortest:
            passage = Passage.of(passage.here[kept], passage.there[kept])
    here, there, first, stop, low, high = passage
    changed = 1 - len(here) / (stop - first)
    if not changed:
        return passage
    reach = int(_CHANGED_EDGE / -log(changed)) + 1
    before = _back_to_sentence(text, first, reach), _back_to_sentence(source, low, reach)
    after = _on_to_sentence(text, stop, reach), _on_to_sentence(source, high, reach)
    if min(before) >= 0:
        first, low = first - before[0], low - before[1]
    if min(after) >= 0:
        stop, high = stop + after[0], high + after[1]
    return Passage(here, there, first, stop, low, high)


def _back_to_sentence(words: Words, first: int, reach: int) -> int:
    """How many words back the sentence begins, or -1 if that is out of reach."""
    return words.opens[max(0, first - reach) : first + 1].tobytes()[::-1].find(1)


def _on_to_sentence(words: Words, stop: int, reach: int) -> int:
    return (words.opens[stop : stop + reach + 1].tobytes() + b"\1").find(1, 0, reach + 1)
