"""Alzahrani's word correlation method, in its four stages. docs/papers.md lists the departures."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from aradash.matching.published.correlation import (
    Partners,
    Segments,
    correlations,
    equal_segments,
    memberships,
)
from aradash.matching.ranking import Finding, best_matches
from aradash.matching.result import Candidate, Comparison
from aradash.matching.wording.passages import Passage
from aradash.matching.wording.shuffled import pair_up
from aradash.matching.words import Words
from aradash.text import Document, Progress, Span, no_progress
from aradash.text.parameters import check_ranges, parameter
from aradash.text.ranges import ranges
from aradash.text.span import merge_spans
from aradash.text.stop_words import is_stop_word
from aradash.text.tokens import Tokens, ngram_ids, tokenise

_RUN_WORDS = 3


@dataclass(frozen=True)
class PaperSettings:
    """The defaults are adjusted: with the printed thresholds the method finds almost nothing."""

    remove_stop_words: bool = True
    fingerprint_words: int = parameter(3, at_least=1, offered=(1, 8, 1))
    """k, of the word k-grams in equation 1."""
    jaccard_threshold: float = parameter(0.001, at_least=0, at_most=1, offered=(0.0, 1.0, 0.001))
    segment_words: int = parameter(8, at_least=1, at_most=100, offered=(3, 30, 1))
    """N"""
    segment_overlap: int = parameter(3, at_least=0, offered=(0, 29, 1))
    """K"""
    similarity_threshold: float = parameter(0.75, above=0, at_most=1, offered=(0.3, 1.0, 0.05))
    """Alpha, in equation 5."""
    merge_gap: int = parameter(300, at_least=0, offered=(0, 2000, 50))
    """In characters."""

    def __post_init__(self) -> None:
        check_ranges(self)
        if self.segment_overlap >= self.segment_words:
            raise ValueError("a segment must be longer than its overlap")

    @classmethod
    def printed(cls) -> Self:
        return cls(jaccard_threshold=0.1, similarity_threshold=0.85)


@dataclass(frozen=True, eq=False)
class PaperIndex:
    """The sources' k-grams. It depends on `remove_stop_words` and `fingerprint_words` alone."""

    sources: tuple[Document, ...]
    settings: PaperSettings
    grams: NDArray[np.uint64]
    """Sorted, once for each source that has the k-gram."""
    owners: NDArray[np.int32]
    sizes: NDArray[np.intp]

    @classmethod
    def build(
        cls,
        sources: Iterable[Document],
        settings: PaperSettings | None = None,
        progress: Progress = no_progress,
    ) -> Self:
        settings, documents, prints = settings or PaperSettings(), tuple(sources), []
        for source in documents:
            prints.append(_fingerprint(source, settings))
            progress(len(prints) / len(documents))
        grams = np.concatenate([np.zeros(0, dtype=np.uint64), *prints])
        sizes = np.array([len(fingerprint) for fingerprint in prints], dtype=np.intp)
        order = grams.argsort()
        return cls(
            documents,
            settings,
            grams[order],
            np.arange(len(sizes), dtype=np.int32).repeat(sizes)[order],
            sizes,
        )

    def jaccard(self, document: Document) -> NDArray[np.float64]:
        """Equation 1, with each source."""
        grams = _fingerprint(document, self.settings)
        begins = self.grams.searchsorted(grams)
        places = ranges(begins, self.grams.searchsorted(grams, side="right") - begins)
        shared = np.bincount(self.owners[places], minlength=len(self.sources))
        return shared / (len(grams) + self.sizes - shared).clip(1)


@dataclass(frozen=True, eq=False)
class Correlation:
    """Equations 2 to 5 for two segments, `a` and `b`."""

    words_a: tuple[str, ...]
    """As typed, without the stop words."""
    words_b: tuple[str, ...]
    factors: NDArray[np.int_]
    """F: a row for each word of `a`, a column for each word of `b`."""
    mu_a: NDArray[np.int_]
    mu_b: NDArray[np.int_]
    similarity_ab: float
    similarity_ba: float
    equal: bool


def find_paper_matches(
    document: Document,
    index: PaperIndex,
    settings: PaperSettings | None = None,
    *,
    skip: Collection[str] = (),
    progress: Progress = no_progress,
) -> Comparison:
    """Candidates come best first, and include those that were not kept. `skip` holds ids to ignore."""
    settings = settings or index.settings
    built = index.settings
    if (settings.remove_stop_words, settings.fingerprint_words) != (
        built.remove_stop_words,
        built.fingerprint_words,
    ):
        index = PaperIndex.build(index.sources, settings)
    ranked = sorted(
        zip(index.jaccard(document).tolist(), index.sources, strict=True), key=lambda pair: -pair[0]
    )
    candidates = {
        source: Candidate(source.id, jaccard, jaccard >= settings.jaccard_threshold)
        for jaccard, source in ranked
        if source.id != document.id and source.id not in skip
    }
    kept = [source for source, candidate in candidates.items() if candidate.kept]
    text, words, findings = _segmented(document.tokens, settings), Words.of(document), []
    for number, source in enumerate(kept):
        progress(number / len(kept))
        other = _segmented(source.tokens, settings)
        if pairs := equal_segments(text.segments, other.segments, settings.similarity_threshold):
            source_words = Words.of(source)
            for spans in _merged(pairs, text, other, settings.merge_gap):
                findings.append(Finding(source.id, source_words, _paired(document, source, *spans)))
    progress(1)
    matches = best_matches(words, findings, shortest=min(settings.segment_overlap + 1, len(words)))
    return Comparison(tuple(matches), tuple(candidates.values()))


def correlate_segments(a: str, b: str, settings: PaperSettings | None = None) -> Correlation:
    """Each string is taken as one segment, whatever its length."""
    settings = settings or PaperSettings()

    def read(text: str) -> tuple[tuple[str, ...], NDArray[np.uint64]]:
        tokens = tokenise(text)
        places = _kept_words(tokens, settings)
        return tuple(tokens.span(place, place + 1).of(text) for place in places.tolist()), tokens.ids[places]

    (words_a, ids_a), (words_b, ids_b) = read(a), read(b)
    factors = correlations(ids_a, ids_b)
    mu_a, mu_b = (mu.astype(int) for mu in memberships(factors))
    forward, backward = (int(mu.sum()) / max(1, len(mu)) for mu in (mu_a, mu_b))  # Equation 4
    equal = min(forward, backward) >= settings.similarity_threshold  # Equation 5
    return Correlation(words_a, words_b, factors.astype(int), mu_a, mu_b, forward, backward, equal)


class _Segmented(NamedTuple):
    segments: Segments
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    def span(self, segment: int) -> Span:
        return Span(int(self.starts[segment]), int(self.ends[segment]))


def _kept_words(tokens: Tokens, settings: PaperSettings) -> NDArray[np.intp]:
    return np.flatnonzero(~is_stop_word(tokens.ids)) if settings.remove_stop_words else np.arange(len(tokens))


def _fingerprint(document: Document, settings: PaperSettings) -> NDArray[np.uint64]:
    ids = document.tokens.ids[_kept_words(document.tokens, settings)]
    return np.unique(ngram_ids(ids, settings.fingerprint_words))


def _segmented(tokens: Tokens, settings: PaperSettings) -> _Segmented:
    places = _kept_words(tokens, settings)
    segments = Segments.cut(tokens.ids[places], settings.segment_words, settings.segment_overlap)
    lasts = segments.firsts + segments.lengths - 1
    return _Segmented(segments, tokens.starts[places[segments.firsts]], tokens.ends[places[lasts]])


def _merged(
    pairs: list[Partners], text: _Segmented, source: _Segmented, gap: int
) -> Iterator[tuple[Span, Span]]:
    """Post-processing: a pair joins a passage that lies within `gap` characters of it in both texts."""
    growing: list[tuple[Span, Span]] = []
    for segment, others, similarities in pairs:
        here = text.span(segment)
        yield from (passage for passage in growing if here.start - passage[0].end > gap)
        growing = [passage for passage in growing if here.start - passage[0].end <= gap]
        starts, ends = source.starts[others], source.ends[others]
        # Of several equal segments in the source, take the one that continues a passage.
        chosen = similarities.argmax()
        for _, earlier in growing:
            near = np.flatnonzero((starts - earlier.end <= gap) & (earlier.start - ends <= gap))
            if near.size:
                chosen = near[np.abs(starts[near] - earlier.end).argmin()]
                break
        there, apart = source.span(others[chosen]), []
        for span, source_span in growing:
            if len(joined := merge_spans([there, source_span], gap)) == 1:
                here, there = Span(min(span.start, here.start), here.end), joined[0]
            else:
                apart.append((span, source_span))
        growing = [*apart, (here, there)]
    yield from growing


def _paired(document: Document, source: Document, span: Span, source_span: Span) -> Passage:
    """Pair the words, runs first, which the label needs. The ends are trimmed to shared words."""
    here, there = document.tokens.within(span), source.tokens.within(source_span)
    a, b = document.tokens.ids[here], source.tokens.ids[there]
    partners = np.full(len(a), -1)
    for length in (_RUN_WORDS, 1):
        free_a, free_b = np.flatnonzero(partners < 0), np.setdiff1d(np.arange(len(b)), partners)
        firsts_a, firsts_b = pair_up(
            *(ngram_ids(ids, length).astype(np.uint32) for ids in (a[free_a], b[free_b]))
        )
        for offset in range(length):
            partners[free_a[firsts_a + offset]] = free_b[firsts_b + offset]
    paired = np.flatnonzero(partners >= 0)
    edges = (*_shared_part(a, b, here.start), *_shared_part(b, a, there.start))
    return Passage(paired + here.start, partners[paired] + there.start, *edges)


def _shared_part(ids: NDArray[np.uint64], others: NDArray[np.uint64], first: int) -> tuple[int, int]:
    shared = np.flatnonzero(np.isin(ids, others)) + first
    return int(shared[0]), int(shared[-1]) + 1
