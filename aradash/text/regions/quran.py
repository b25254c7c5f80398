"""Runs of words that are the Quran's, and are not there by chance."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.text.document import Document
from aradash.text.regions.layout import visible_text
from aradash.text.regions.mushaf import SEED_WORDS, mushaf
from aradash.text.regions.region import Region, RegionKind
from aradash.text.span import Span

_VERSE_BRACKETS = "﴿﴾{}"
_SHORT_BRACKETED = re.compile("[﴿﴾{}](?=([^﴿﴾{}]{1,120})[﴿﴾{}])")
_BRACKET = re.compile(r'[﴿﴾{}«»"“”()\[\]]')
_INTRODUCTION = re.compile(r"(?:\b[وف]?تعالي|\bسبحانه|عز و ?جل|جل (?:جلاله|وعلا|شانه)|الكريمه|الرجيم)$")
_WEAK_LETTERS = str.maketrans("", "", "اءوي")
_SHORTEST_RESPELT_WORD = 4
_WORDS_TO_CHOOSE_BY = 8
# fmt: off
_PARTICLES = frozenset(
    "من في علي الي عن ان ما لا لم لن لو او ام ثم قد لقد بل يا اذا اذ الا حتي مع بين بعد قبل عند غير دون كل بعض "
    "هو هي هم انا نحن انت انتم هذا هذه ذلك تلك هولاء الذي التي الذين كان كانت كانوا يكن يكون تكون ليس لكن كما "
    "بما مما لما انه انها انهم اني له لها لهم لي لك لنا لكم به بها بهم فيه فيها منه منها منهم عليه عليها عليهم "
    "اليه عنه قال قالوا شيء شييا الله".split()
)
# fmt: on


class _Run(NamedTuple):
    """The text's words `first` to `stop`, of which `exact` are spelt as at their places in the Quran."""

    exact: int
    first: int
    stop: int
    places: range


def find_quran(document: Document, words: list[str], formulas: list[Span]) -> list[Region]:
    """A basmala or an opening praise is left to the formulas, unless it is marked as Quran."""
    tokens, text = document.tokens, visible_text(document)
    arabic = np.flatnonzero(tokens.arabic)
    if not arabic.size:
        return []
    seeds = {int(arabic[first]): places for first, places in mushaf().seeds_in(tokens.ids[arabic]).items()}
    seeds = _short_bracketed(document) | seeds
    in_formula = tokens.mask(formulas)
    chosen: dict[tuple[str, ...], list[int]] = {}
    regions: list[Region] = []
    done = 0
    for first in sorted(seeds):
        if first < done:
            continue
        # Text that repeats a refrain would otherwise try each of its places every time.
        key = tuple(words[max(done, first - 1) : first + _WORDS_TO_CHOOSE_BY]), max(done, first - 1) - first
        places = chosen.get(key) or sorted(set(seeds[first].tolist()))
        runs = [_grow(words, first, place, done) for place in places]
        run = max(runs, key=_merit)
        far = [
            place for place, other in zip(places, runs, strict=True) if other is run or _is_long(other, first)
        ]
        chosen[key] = far
        if run.stop == run.first:
            continue
        span = tokens.span(run.first, run.stop)
        before = text[tokens.ends[run.first - 1] if run.first else 0 : span.start]
        after = text[span.end : tokens.starts[run.stop] if run.stop < len(words) else len(text)]
        introduced = bool(_INTRODUCTION.search(" ".join(words[max(0, run.first - 3) : run.first])))
        if _is_quran(run, words, before, after, introduced, bool(in_formula[run.first : run.stop].all())):
            regions.append(Region(RegionKind.QURAN, span, mushaf().verses(run.places)))
            done = run.stop
    return regions


def _is_long(run: _Run, seed: int) -> bool:
    return run.stop >= seed + _WORDS_TO_CHOOSE_BY - 1


def _short_bracketed(document: Document) -> dict[int, NDArray[np.intp]]:
    """Seeds for what stands in the Quran's own brackets and may be too short to have one."""
    tokens, text = document.tokens, visible_text(document)
    seeds, places = {}, {}
    if any(bracket in text for bracket in _VERSE_BRACKETS):
        for found in _SHORT_BRACKETED.finditer(text):
            inside = tokens.within(Span(*found.span(1)))
            if 0 < inside.stop - inside.start <= SEED_WORDS:
                word = tokens.ids[inside.start]
                if word not in places:
                    places[word] = mushaf().places_of(word)
                if places[word].size:
                    seeds[inside.start] = places[word]
    return seeds


def _merit(run: _Run) -> tuple[int, int, bool]:
    return run.exact, len(run.places), _is_whole(run)


def _is_whole(run: _Run) -> bool:
    return run.places.start in mushaf().verse_edges and run.places.stop in mushaf().verse_edges


def _grow(words: list[str], first: int, place: int, floor: int) -> _Run:
    sura = mushaf().sura_around(place)
    stop, end, ahead = _follow(words, range(first, len(words)), range(place, sura.stop))
    before, start, behind = _follow(
        words, range(first - 1, floor - 1, -1), range(place - 1, sura.start - 1, -1)
    )
    return _Run(ahead + behind, before + 1, stop, range(start + 1, end))


def _follow(words: list[str], indices: range, places: range) -> tuple[int, int, int]:
    """Walk the text and the Quran together: the first word and place that differ, and the exact words."""
    quran, step = mushaf(), places.step
    index, place, exact = indices.start, places.start, 0
    while index in indices and place in places:
        at = index
        if words[at].isdigit() and place + (step < 0) in quran.verse_edges and at + step in indices:
            at += step
        word, everyday = words[at], quran.everyday[place]
        spellings = (everyday, quran.uthmani[place])
        if word in spellings:
            exact += 1
        elif at + step in indices and "".join((word, words[at + step])[::step]) in spellings:
            at, exact = at + step, exact + 1
        elif place + step in places and "".join((everyday, quran.everyday[place + step])[::step]) == word:
            place, exact = place + step, exact + 1
        elif len(word) < _SHORTEST_RESPELT_WORD or _consonants(word) != _consonants(everyday):
            break
        index, place = at + step, place + step
    return index, place, exact


def _consonants(word: str) -> str:
    return word.translate(_WEAK_LETTERS)


def _is_quran(run: _Run, words: list[str], before: str, after: str, introduced: bool, formula: bool) -> bool:
    """The less the writer marks a run as Quran, the more of it there must be."""
    own_brackets = all(any(bracket in gap for bracket in _VERSE_BRACKETS) for gap in (before, after))
    bracketed = bool(_BRACKET.search(before) and _BRACKET.search(after))
    telling = sum(
        word not in _PARTICLES and word[1:] not in _PARTICLES and not word.isdigit()
        for word in words[run.first : run.stop]
    )
    if own_brackets or (introduced and bracketed):
        return _is_whole(run) or run.exact >= 3 or (run.exact == 2 and telling > 0)
    if formula:
        return False
    if introduced or bracketed or _is_whole(run):
        return run.exact >= 3 and telling >= 2 or run.exact >= 5
    return run.exact >= 4 and run.exact + telling >= 7
