"""Signs that a text was altered to slip past a comparison. The rules are in docs/regions.md."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

import numpy as np

from aradash.text.document import Document, PartKind
from aradash.text.normalise import CYRILLIC_GREEK_LOOK_ALIKES, PERSIAN_URDU_LOOK_ALIKES, fold, fold_character
from aradash.text.span import Span, merge_spans


class SignKind(StrEnum):
    INVISIBLE = "invisible"
    LOOK_ALIKE = "look_alike"
    HIDDEN = "hidden"


@dataclass(frozen=True)
class Sign:
    kind: SignKind
    span: Span
    """The whole word, or the hidden stretch."""


FEWEST_SCATTERED_WORDS = 3
"""What can also be a slip or a foreign name is a sign only in this many different words."""

_NON_JOINER = "\u200c"
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_ZERO_WIDTH = (
    "\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u200d\u2060-\u2064\u206a-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0"
    "\U000e0000-\U000e01ef"
)
_INVISIBLE = re.compile(f"(?P<blank>[{_ZERO_WIDTH}])|(?P<non_joiner>{_NON_JOINER})|[{_DIRECTION_MARKS}]")
_PROCLITICS = frozenset(["و", "ف", "ب", "ل", "ك", "ال", "وال", "بال", "لل"])
_PERSIAN_PREFIXES = frozenset(["مي", "نمي", "بي"])
_PERSIAN_SUFFIXES = frozenset(["ها", "هاي", "هايي", "اي", "ي", "تر", "ترين", "اند", "زاده", "پور", "اباد"])
_FOREIGN_LETTER = re.compile("[پچژگٹڈڑڕڵێ]")
_PERSIAN_WORDS = frozenset("از در را است اين بود شد شده براي كه خود نيست كند كرد هي مين اور".split())
_NEARBY_WORDS = 4

_PLAIN = {variant: plain for plain, variants in PERSIAN_URDU_LOOK_ALIKES.items() for variant in variants}
_KEYBOARD_LETTERS = "کیھہۃ"
_SHORTEST_HABIT = 8
_VARIANT = re.compile(f"[{''.join(_PLAIN)}]")

_STAND_INS = {"ا": "lI1|١۱ӏІΙ", "ه": "oO0٥۵оОοΟ", "و": "9", "ع": "٤", "ء": "ε"}
_STANDS_FOR = {stand_in: letter for letter, stand_ins in _STAND_INS.items() for stand_in in stand_ins}
_ARABIC = "ء-يٱ-ۓً-ْ"
_STAND_IN = re.compile(f"[{re.escape(''.join(_STANDS_FOR))}]")
_ARABIC_WITH_STAND_INS = re.compile(f"[{_ARABIC}{_STAND_IN.pattern[1:-1]}]+")
_FOREIGN_INSIDE_ARABIC = re.compile(rf"(?<=[{_ARABIC}]{{2}})[A-Za-zΑ-ӿ](?=[{_ARABIC}]{{2}})")
_CYRILLIC_GREEK = frozenset("".join(CYRILLIC_GREEK_LOOK_ALIKES.values())) - frozenset("αβεκτχ")
_CYRILLIC_GREEK_LETTER = re.compile("[Α-ӿ]")
_DIGIT_INSIDE_LATIN = re.compile(r"(?<![!-~])[A-Za-z][a-z]*(?:[01][a-z]+)+(?=[.,;:]?(?![!-~]))")


def find_disguise(document: Document) -> tuple[Sign, ...]:
    """Every sign, in order."""
    words = _Words(document)
    hidden = [
        span for span in document.spans(PartKind.HIDDEN, PartKind.WHITE) if span.of(document.text).strip()
    ]
    look_alikes = [*_swapped_letters(words), *_stand_ins(words), *_mixed_latin(words)]
    found = {SignKind.HIDDEN: hidden, SignKind.INVISIBLE: _invisible(words), SignKind.LOOK_ALIKE: look_alikes}
    signs = (Sign(kind, span) for kind, spans in found.items() for span in merge_spans(spans))
    return tuple(sorted(signs, key=lambda sign: sign.span))


class _Words:
    def __init__(self, document: Document) -> None:
        self.text, self.tokens = document.text, document.tokens
        self.plain = self.tokens.words()

    def holding(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """Each match that lies in a word, after that word's index."""
        matches = list(pattern.finditer(self.text))
        offsets = [found.start() for found in matches]
        indices = self.tokens.starts.searchsorted(offsets, "right") - 1
        for index, found in zip(indices.tolist(), matches, strict=True):
            if index >= 0 and found.start() < self.tokens.ends[index]:
                yield index, found

    def span(self, index: int) -> Span:
        return self.tokens.span(index, index + 1)

    def around(self, index: int) -> str:
        stop = min(len(self.plain), index + _NEARBY_WORDS + 1)
        return self.tokens.span(max(0, index - _NEARBY_WORDS), stop).of(self.text)

    def in_persian(self, index: int) -> bool:
        """Whether the word stands in a Persian, Urdu or Kurdish passage or name."""
        nearby = self.plain[max(0, index - _NEARBY_WORDS) : index + _NEARBY_WORDS + 1]
        return not _PERSIAN_WORDS.isdisjoint(nearby) or bool(_FOREIGN_LETTER.search("".join(nearby)))

    def if_scattered(self, spans: list[Span]) -> list[Span]:
        different = {fold(span.of(self.text)) for span in spans}
        return spans if len(different) >= FEWEST_SCATTERED_WORDS else []


def _invisible(words: _Words) -> list[Span]:
    certain: list[Span] = []
    doubtful: list[Span] = []
    for index, inside in groupby(words.holding(_INVISIBLE), key=lambda pair: pair[0]):
        span, word = words.span(index), words.plain[index]
        # Numbers need direction marks, and the scripts of India need joiners.
        if not (words.tokens.arabic[index] or (word.isascii() and word.isalpha())):
            continue
        head, read = "", span.start
        for _, found in inside:
            head, read = head + fold(words.text[read : found.start()]), found.start()
            tail = word[len(head) :]
            if not tail:
                break
            if found["blank"] or (found["non_joiner"] and not _needs_non_joiner(words, index, head, tail)):
                certain.append(span)
                break
            if not found["non_joiner"] and head not in _PROCLITICS:
                doubtful.append(span)
    return certain + words.if_scattered(doubtful)


def _needs_non_joiner(words: _Words, index: int, head: str, tail: str) -> bool:
    affixed = head in _PERSIAN_PREFIXES or (
        head[-1] not in "ادذرزو" and tail in _PERSIAN_SUFFIXES - {"ها", "ي"}
    )
    return affixed or words.in_persian(index) or bool(_VARIANT.search(words.around(index)))


def _swapped_letters(words: _Words) -> list[Span]:
    """Persian and Urdu letters among their Arabic twins. A keyboard or a PDF's font is consistent instead."""
    twins = {_PLAIN[variant] for variant in _VARIANT.findall(words.text)}
    if not twins:
        return []
    # A PDF's font may swap a letter in only some of its joining forms, so each form is judged alone.
    uses: dict[tuple[str, bool, bool], list[tuple[int, str]]] = defaultdict(list)
    for index, found in words.holding(re.compile(f"[{''.join(twins)}{''.join(_PLAIN)}]")):
        start, end = words.span(index)
        last = not any(map(fold_character, words.text[found.end() : min(end, found.end() + _NEARBY_WORDS)]))
        joined = found.start() > start and words.text[found.start() - 1] not in "اأإآدذرزوؤء"
        uses[fold_character(found[0]), joined, last].append((index, found[0]))
    strays: set[int] = set()
    for form in uses.values():
        runs = [
            (letter, [index for index, _ in run]) for letter, run in groupby(form, key=lambda use: use[1])
        ]
        for letter, run in runs:
            habit = letter in _KEYBOARD_LETTERS and (len(runs) == 1 or len(run) >= _SHORTEST_HABIT)
            if letter in _PLAIN and not habit:
                strays.update(index for index in run if not words.in_persian(index))
    # A name keeps its spelling; a swapped word is also there in Arabic letters.
    unswapped = np.ones(len(words.plain), dtype=np.bool_)
    unswapped[[index for index, _ in words.holding(_VARIANT)]] = False
    arabic_words = set(words.tokens.ids[unswapped].tolist())
    respelt = [words.span(index) for index in strays if int(words.tokens.ids[index]) in arabic_words]
    return [words.span(index) for index in strays] if words.if_scattered(respelt) else []


def _stand_ins(words: _Words) -> list[Span]:
    """Digits and Latin or Cyrillic letters in the place of an Arabic letter of the same shape."""
    known = set(words.plain)
    certain: list[Span] = []
    doubtful: list[Span] = []
    for found in _ARABIC_WITH_STAND_INS.finditer(words.text):
        stand_ins = _STAND_IN.findall(found[0])
        if not stand_ins or len(fold(_STAND_IN.sub("", found[0]))) < 2:
            continue
        restored = fold(_STAND_IN.sub(lambda stand_in: _STANDS_FOR[stand_in[0]], found[0]))
        if restored in known:
            doubtful.append(Span(*found.span()))
    for index, _ in words.holding(_FOREIGN_INSIDE_ARABIC):
        certain.append(words.tokens.span(index - 1, index + 2))
    return certain + words.if_scattered(doubtful)


def _mixed_latin(words: _Words) -> Iterator[Span]:
    """Cyrillic or Greek letters, or digits, in the place of Latin letters."""
    for index, inside in groupby(words.holding(_CYRILLIC_GREEK_LETTER), key=lambda pair: pair[0]):
        foreign = [found[0].lower() for _, found in inside]
        word = words.plain[index]
        if word.isascii() and len(foreign) < len(word) and _CYRILLIC_GREEK.issuperset(foreign):
            yield words.span(index)
    yield from words.if_scattered([Span(*found.span()) for found in _DIGIT_INSIDE_LATIN.finditer(words.text)])
