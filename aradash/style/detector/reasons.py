"""Ways in which a stretch differs from the rest, as facts that a reader can check in the text."""

import unicodedata
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.special import rel_entr

from aradash.style.detector.prose import SENTENCE_END, Prose
from aradash.style.verdict import Reason, ReasonKind
from aradash.text import Span
from aradash.text.normalise import fold_character
from aradash.text.stop_words import is_stop_word
from aradash.text.tokens import Tokens

Telling = tuple[float, Reason]
"""A reason, after how many standard errors it stands from what chance would give."""

_MOST_REASONS, _MOST_WORDS, _MOST_MARKS = 5, 3, 2
_TELLING = 2.0
_FEWEST_USES = 3
_MARKS = "،؛:!؟…—,("
# A subject word comes in bursts under any author, so it says less than a particle does.
_SUBJECT_WORD_WEIGHT = 0.55
_UNCLEAR_COUNT_WEIGHT = 0.7


class Evidence:
    """Words and marks are counted over the whole text, as a search would; means over the judged prose."""

    def __init__(self, text: str, tokens: Tokens, prose: Prose) -> None:
        self.text, self.tokens, self.prose = text, tokens, prose
        ids, self._kinds, self._totals = np.unique(tokens.ids, return_inverse=True, return_counts=True)
        self._judged = tokens.starts.searchsorted(prose.starts)
        # The count of a word with two spellings in the text would depend on how the reader searches.
        one_of_each = self._judged[np.unique(prose.sequence, return_index=True)[1]]
        spellings = np.bincount(self._kinds[one_of_each], minlength=len(ids))
        self._word_weights = np.where(is_stop_word(ids), 1, _SUBJECT_WORD_WEIGHT) * (spellings == 1)
        self._letters = np.array([len(word) for word in prose.words], dtype=np.float64)[prose.sequence]
        self._mark_totals = np.array([text.count(mark) for mark in _MARKS])

    def reasons(self, first_block: int, stop_block: int) -> tuple[Reason, ...]:
        """The most telling first. There is always one."""
        span = self.prose.span(first_block, stop_block)
        inside = np.zeros(len(self.prose), dtype=np.bool_)
        inside[self.prose.edges[first_block] : self.prose.edges[stop_block]] = True
        found = [
            *self._lengths(inside),
            *self._words(span, inside),
            *self._marks(span),
            self._vocabulary(inside),
        ]
        best, *others = sorted(found, key=lambda telling: -telling[0])[:_MOST_REASONS]
        return (best[1], *(reason for weight, reason in others if weight >= _TELLING))

    def _lengths(self, inside: NDArray[np.bool_]) -> Iterator[Telling]:
        yield _means(ReasonKind.WORD_LENGTH, self._letters[inside], self._letters[~inside])
        ends = (self.prose.marks & SENTENCE_END) > 0
        here, rest = (_sentence_lengths(ends[side]) for side in (inside, ~inside))
        if len(rest) > 1 and not 0.75 < here.mean() / rest.mean() < 1 / 0.75:
            weight = abs(np.log(here.mean() / rest.mean())) * np.sqrt(min(len(here), len(rest)))
            spread = max(np.log(rest).std(), 0.5)
            reason = Reason(ReasonKind.SENTENCE_LENGTH, float(here.mean()), float(rest.mean()))
            yield float(weight / spread), reason

    def _words(self, span: Span, inside: NDArray[np.bool_]) -> Iterator[Telling]:
        within, judged = self.tokens.within(span), self._judged[inside]
        here = np.bincount(self._kinds[within], minlength=len(self._totals))
        share = (within.stop - within.start) / len(self.tokens)
        kinds, firsts, uses = np.unique(self._kinds[judged], return_index=True, return_counts=True)
        weights = _surprise(here[kinds], self._totals[kinds], share)
        weights *= self._word_weights[kinds]
        weights *= (uses >= _FEWEST_USES) & (here[kinds] > share * self._totals[kinds])
        for place in np.argsort(-weights, kind="stable")[:_MOST_WORDS].tolist():
            word, kind = int(judged[firsts[place]]), kinds[place]
            term = _without_marks(self.tokens.span(word, word + 1).of(self.text))
            if weights[place] and len(term) > 1:
                reason = Reason(ReasonKind.WORD, int(here[kind]), int(self._totals[kind] - here[kind]), term)
                yield float(weights[place]), reason

    def _marks(self, span: Span) -> Iterator[Telling]:
        here = np.array([self.text.count(mark, *span) for mark in _MARKS])
        within = self.tokens.within(span)
        weights = _surprise(here, self._mark_totals, (within.stop - within.start) / len(self.tokens))
        weights *= (here >= _FEWEST_USES) | (here == 0)
        for mark in np.argsort(-weights, kind="stable")[:_MOST_MARKS].tolist():
            if weights[mark]:
                rest = int(self._mark_totals[mark] - here[mark])
                reason = Reason(ReasonKind.PUNCTUATION, int(here[mark]), rest, _MARKS[mark])
                yield float(weights[mark]), reason

    def _vocabulary(self, inside: NDArray[np.bool_]) -> Telling:
        """Compared with the other passages of the same length, each against the text without it."""
        kinds, size = self._kinds[self._judged], int(inside.sum())
        totals = np.bincount(kinds)

        def shared(passage: NDArray[np.intp]) -> float:
            return float((np.bincount(passage)[passage] < totals[passage]).mean())

        rest = kinds[~inside]
        starts = np.linspace(0, max(0, len(rest) - size), min(20, max(1, len(rest) // size))).astype(int)
        here, usual = shared(kinds[inside]), float(np.mean([shared(rest[n : n + size]) for n in starts]))
        error = np.sqrt(0.25 / size + 0.03**2)
        return float((usual - here) / error), Reason(ReasonKind.VOCABULARY, here, usual)


def _means(kind: ReasonKind, here: NDArray[np.float64], rest: NDArray[np.float64]) -> Telling:
    # Word length drifts by about a tenth of a letter under one author, however long the passage.
    error = np.sqrt(rest.var() * (1 / len(here) + 1 / len(rest)) + 0.1**2)
    return float(abs(here.mean() - rest.mean()) / error), Reason(kind, float(here.mean()), float(rest.mean()))


def _sentence_lengths(ends: NDArray[np.bool_]) -> NDArray[np.intp]:
    return np.diff(np.flatnonzero(ends[:-1]), prepend=-1, append=len(ends) - 1)


def _surprise(here: NDArray[np.intp], total: NDArray[np.intp], share: float) -> NDArray[np.float64]:
    """The root of Dunning's log-likelihood ratio, where chance puts `share` of the uses in the stretch."""
    ratio = rel_entr(here, total * share) + rel_entr(total - here, total * (1 - share))
    # "4 times here, 48 elsewhere" can be a true excess, but it does not read as one.
    plain = (here == 0) | (2 * here >= total)
    return np.sqrt(2 * np.maximum(ratio, 0)) * np.where(plain, 1, _UNCLEAR_COUNT_WEIGHT)


def _without_marks(word: str) -> str:
    return "".join(filter(fold_character, unicodedata.normalize("NFKC", word)))
