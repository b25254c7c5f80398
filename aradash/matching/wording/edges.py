"""Where a passage begins and ends: the writer's own words are left out, around it and inside it."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.wording.ordered import equal_length
from aradash.matching.words import Words, groups

_CHANCE_RATE, _HIGHEST_RATE = 0.15, 0.975
"""Shares of words that are paired: in the writer's own sentence by chance, and at most in a copy."""
_CONTEXT = 11
"""Pairs on each side of a stretch that set the rate it is judged against: about a sentence."""
_OWN_SENTENCE, _OWN_STRETCH = 11.0, 24.0
"""The log-likelihood ratio at which a stretch is the writer's own: if it holds a whole sentence, or not."""
_THIN = 1 / 3
_PAIR_WORTH, _SHALLOWEST, _RECOVERY = 2, 3, 6
"""In unpaired words: what a pair takes off a stretch's depth; the least depth; the fall that ends it."""
_STRAYS, _STRAYS_BESIDE_A_RUN, _EDGE = 2, 4, 12
_CHANGED_EDGE = 6.0
"""An edge takes in changed words until so many in a row are this unlikely (-ln) in the passage."""


class Passage(NamedTuple):
    """The places of paired words, rising in the text, and the passage's words on each side."""

    here: NDArray[np.int64]
    there: NDArray[np.int64]
    first: int
    stop: int
    source_first: int
    source_stop: int

    @property
    def words(self) -> int:
        return self.stop - self.first

    @classmethod
    def of(cls, here: NDArray[np.int64], there: NDArray[np.int64]) -> "Passage":
        return cls(here, there, int(here[0]), int(here[-1]) + 1, int(there.min()), int(there.max()) + 1)


def copied_parts(text: Words, here: NDArray[np.int64]) -> list[slice]:
    """The pairs, cut at each stretch that has far fewer of them than the words around it."""
    gaps = here[1:] - here[:-1] - 1
    if not len(gaps) or gaps.max() < _SHALLOWEST:
        return [slice(0, len(here))]
    parts, start = [], 0
    stretches = sorted([*_between_runs(here), *_thin_stretches(gaps)], key=lambda pair: (pair[0], -pair[1]))
    for last, resumed in stretches:
        if last >= start and _is_own(text, here, last, resumed):
            parts.append(slice(start, last + 1))
            start = resumed
    return [*parts, slice(start, len(here))]


def _between_runs(here: NDArray[np.int64]) -> Iterator[tuple[int, int]]:
    """The pairs before and after each stretch that lies between two long runs and has few pairs."""
    firsts, sizes = groups(here - np.arange(len(here)))
    firsts, lasts = firsts[sizes >= _CONTEXT], (firsts + sizes - 1)[sizes >= _CONTEXT]
    for last, resumed in zip(lasts.tolist(), firsts[1:].tolist(), strict=False):
        if resumed - last - 1 <= _THIN * (here[resumed] - here[last] - 1):
            yield last, resumed


def _thin_stretches(gaps: NDArray[np.int64]) -> Iterator[tuple[int, int]]:
    """The pairs before and after each longest stretch in which stray pairs are far outnumbered."""
    at = gaps.nonzero()[0]
    start = end = previous = depth = deepest = 0
    for place, gap in zip(at.tolist(), gaps[at].tolist(), strict=True):
        depth -= _PAIR_WORTH * (place - previous)
        if depth <= 0 or depth < deepest - _RECOVERY:
            if deepest >= _SHALLOWEST:
                yield start, end
            start, depth, deepest = place, 0, 0
        depth, previous = depth + gap, place
        if depth >= deepest:
            deepest, end = depth, place + 1
    if deepest >= _SHALLOWEST:
        yield start, end


def _is_own(text: Words, here: NDArray[np.int64], last: int, resumed: int) -> bool:
    first, stop = int(here[last]) + 1, int(here[resumed])
    low, high = max(0, last - _CONTEXT), min(len(here) - 1, resumed + _CONTEXT)
    around = (last - low + high - resumed + 2) / (int(here[high] - here[low]) + 1 - (stop - first))
    rate = min(max(around, 2 * _CHANCE_RATE), _HIGHEST_RATE)
    paired = resumed - last - 1
    evidence = paired * log(_CHANCE_RATE / rate) + (stop - first - paired) * log(
        (1 - _CHANCE_RATE) / (1 - rate)
    )
    if evidence < _OWN_SENTENCE:
        return False
    return evidence >= _OWN_STRETCH or text.opens[max(0, first - 1) : stop + 2].tobytes().count(1) >= 2


def fitted(
    text: Words, source: Words, here: NDArray[np.int64], there: NDArray[np.int64], shortest: int
) -> Passage:
    """The passage that the pairs make, with its edges where a reader would put them."""
    here, there = _with_equal_neighbours(text, source, here, there)
    opens = text.opens[here[0] : here[-1] + 2].tobytes().ljust(here[-1] - here[0] + 2, b"\1")
    head = _stray_pairs(opens, here[:_EDGE] - here[0], there[:_EDGE] - there[0])
    tail = _stray_pairs(opens[::-1], here[-1] - here[::-1][:_EDGE], there[-1] - there[::-1][:_EDGE])
    if len(here) - head - tail >= shortest:
        here, there = here[head : len(here) - tail], there[head : len(here) - tail]
    return _with_changed_edges(text, source, Passage.of(here, there))


def _with_equal_neighbours(
    text: Words, source: Words, here: NDArray[np.int64], there: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Adds equal words just outside, which may have been paired by chance in a stretch now cut out."""
    for edge, step, outermost in ((0, -1, there.min()), (-1, 1, there.max())):
        # A reordered passage may go on from its outer pair's partner, or from its own edge in the source.
        length, start = max(
            (equal_length(text.stems[here[edge] :: step][1:], source.stems[start::step][1:]), start)
            for start in {there[edge], outermost}
        )
        if length:
            steps = step * np.arange(1, length + 1)
            here = np.concatenate([here[::step], here[edge] + steps])[::step]
            there = np.concatenate([there[::step], start + steps])[::step]
    return here, there


def _stray_pairs(opens: bytes, here: NDArray[np.int64], there: NDArray[np.int64]) -> int:
    """How many pairs at an edge only hang over into another sentence. All is counted from that edge."""
    places, partners = here.tolist(), there.tolist()
    for count in range(min(_STRAYS_BESIDE_A_RUN, len(places) - 1), 0, -1):
        if opens.find(1, places[count - 1] + 1, places[count] + 1) < 0:
            continue
        unbroken = places[count] == partners[count] == count
        run_follows = places[-1] - places[count] == partners[-1] - partners[count] == len(places) - 1 - count
        if unbroken and (opens[0] or count > _STRAYS):
            continue
        if count <= _STRAYS or run_follows:
            return count
    return 0


def _with_changed_edges(text: Words, source: Words, passage: Passage) -> Passage:
    """A reworded passage may begin and end with changed words: take them in if both sentences end nearby."""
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
