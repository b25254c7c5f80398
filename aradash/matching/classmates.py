"""A class's submissions against each other."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from aradash.matching.assignment import assignment_words
from aradash.matching.matcher import DEFAULT_SETTINGS, MatchSettings, search
from aradash.matching.ranking import Finding, best_matches
from aradash.matching.result import ClassComparison, Match
from aradash.matching.wording.edges import Passage
from aradash.matching.wording.index import SourceIndex
from aradash.matching.wording.lookup import Lookup
from aradash.matching.wording.seeds import Reach
from aradash.matching.words import Words, groups
from aradash.text import Document, Progress, Span, no_progress

_PAIRS_PER_PASSAGE = 2400
"""A passage lists every classmate that has it while that takes no more pairs than this: 49 texts."""
_FEWEST_PARTNERS = 8
_STEM_PLACES = 32


def compare_class(
    documents: Iterable[Document],
    settings: MatchSettings = DEFAULT_SETTINGS,
    *,
    progress: Progress = no_progress,
) -> ClassComparison:
    submissions = list(documents)
    ids = [document.id for document in submissions]
    texts = [Words.of(document) for document in submissions]
    shortest = settings.shortest_run
    masks = assignment_words(texts, shortest)
    index = SourceIndex.of_words(ids, [_blanked(*pair, 0) for pair in zip(texts, masks, strict=True)])
    reach = Reach(max(_FEWEST_PARTNERS, _PAIRS_PER_PASSAGE // max(1, len(ids))), _STEM_PLACES)
    findings: dict[str, list[Finding]] = {}
    for own, text, mask in zip(ids, texts, masks, strict=True):
        progress(len(findings) / len(ids))
        findings[own] = search(_blanked(text, mask, 1), Lookup([index], {own}), shortest, reach)
    _mirror(findings, texts)
    matches = {
        own: best_matches(text, findings[own], shortest, settings.min_words, mask)
        for own, text, mask in zip(ids, texts, masks, strict=True)
    }
    progress(1)
    return ClassComparison(
        from_both_sides(matches, submissions),
        dict(zip(ids, map(_spans, texts, masks), strict=True)),
        _duplicates(submissions),
    )


def from_both_sides(
    matches: Mapping[str, tuple[Match, ...]], documents: Iterable[Document]
) -> dict[str, tuple[Match, ...]]:
    """Completes a pair whose passage is, on one side, just too short or cut up among better matches."""
    listed = [(own, each) for own in matches for match in matches[own] for each in (match, *match.also)]
    pairs = {(own, each.source_id) for own, each in listed}
    completed, by_id = dict(matches), {document.id: document for document in documents}
    for own, each in listed:
        other, span = each.source_id, each.source_span
        if (other, own) not in pairs:
            words = by_id[other].tokens.within(span)
            size = words.stop - words.start
            shared = min(1.0, each.similarity * each.words / size)
            mirror = Match(span, own, each.span, each.likeness, size, shared)
            completed[other] = _with(mirror, completed[other])
    return completed


def _with(new: Match, matches: tuple[Match, ...]) -> tuple[Match, ...]:
    """Beside the match that it overlaps most, or else in its own place."""
    host = max(matches, key=lambda match: match.span.overlap(new.span), default=None)
    if host is None or not host.span.overlap(new.span):
        return tuple(sorted([*matches, new], key=lambda match: match.span))
    return tuple(replace(host, also=(*host.also, new)) if match is host else match for match in matches)


def _blanked(text: Words, mask: NDArray[np.bool_], filler: int) -> Words:
    """With one filler in the index and another in the text that is looked up, these words match nothing."""
    stems, spellings = (np.where(mask, np.uint32(filler), ids) for ids in (text.stems, text.spellings))
    return replace(text, stems=stems, spellings=spellings)


def _mirror(findings: dict[str, list[Finding]], texts: list[Words]) -> None:
    """A passage that was found from one of its two texts only is added to the other."""
    spans = defaultdict(list)
    for own, found in findings.items():
        for other, _, passage in found:
            spans[own, other].append(Span(passage.first, passage.stop))
    for own, text, found in zip(findings, texts, list(map(list, findings.values())), strict=True):
        for other, _, (here, there, first, stop, low, high) in found:
            if not any(Span(low, high).overlap(span) for span in spans[other, own]):
                there, order = np.unique(there, return_index=True)
                findings[other].append(
                    Finding(own, text, Passage(there, here[order], low, high, first, stop))
                )


def _spans(text: Words, mask: NDArray[np.bool_]) -> tuple[Span, ...]:
    firsts, sizes = groups(mask)
    return tuple(
        text.span(first, first + size) for first, size in zip(firsts, sizes, strict=True) if mask[first]
    )


def _duplicates(documents: list[Document]) -> tuple[tuple[str, ...], ...]:
    same = defaultdict(list)
    for document in documents:
        if len(document.tokens):
            same[document.content_digest].append(document.id)
    return tuple(tuple(group) for group in same.values() if len(group) > 1)
