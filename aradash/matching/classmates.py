"""A class's submissions against each other."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from aradash.matching.arrays import Mask
from aradash.matching.assignment import assignment_words
from aradash.matching.ranking import Claim, best_matches
from aradash.matching.result import ClassComparison, Match
from aradash.matching.wording.index import SourceIndex
from aradash.matching.wording.lookup import Lookup
from aradash.matching.wording.matcher import DEFAULT_SETTINGS, MatchSettings, find_claims
from aradash.matching.wording.seeds import Reach
from aradash.matching.words import Words, spans_of
from aradash.text import Document, Progress, Span, no_progress

_PAIRS_PER_PASSAGE = 2400  # a passage lists every classmate that has it while that takes no more: 49 texts
_FEWEST_PARTNERS = 8  # in however large a class
_STEM_PLACES = 32  # a stem that more classmates use belongs to the topic
_BLANK_IN_INDEX, _BLANK_IN_TEXT = 0, 1  # they differ, so a blanked word matches nothing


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
    index = SourceIndex.of_words(
        ids, [_blanked(*pair, _BLANK_IN_INDEX) for pair in zip(texts, masks, strict=True)]
    )
    reach = Reach(max(_FEWEST_PARTNERS, _PAIRS_PER_PASSAGE // max(1, len(ids))), _STEM_PLACES)
    claims: dict[str, list[Claim]] = {}
    for own, text, mask in zip(ids, texts, masks, strict=True):
        progress(len(claims) / len(ids))
        claims[own] = find_claims(
            _blanked(text, mask, _BLANK_IN_TEXT), Lookup([index], {own}), shortest, reach
        )
    _mirror(claims, texts)
    matches = {
        own: best_matches(text, claims[own], shortest, settings.min_words, mask)
        for own, text, mask in zip(ids, texts, masks, strict=True)
    }
    progress(1)
    return ClassComparison(
        from_both_sides(matches, submissions),
        {
            own: spans_of(text, np.flatnonzero(mask))
            for own, text, mask in zip(ids, texts, masks, strict=True)
        },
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
            mirror = Match(span, own, each.span, each.likeness, size, shared, method=each.method)
            completed[other] = _with(mirror, completed[other])
    return completed


def _with(new: Match, matches: tuple[Match, ...]) -> tuple[Match, ...]:
    """Beside the match that it overlaps most, or else in its own place."""
    host = max(matches, key=lambda match: match.span.overlap(new.span), default=None)
    if host is None or not host.span.overlap(new.span):
        return tuple(sorted([*matches, new], key=lambda match: match.span))
    return tuple(replace(host, also=(*host.also, new)) if match is host else match for match in matches)


def _blanked(text: Words, mask: Mask, filler: int) -> Words:
    stems, spellings = (np.where(mask, np.uint32(filler), ids) for ids in (text.stems, text.spellings))
    return replace(text, stems=stems, spellings=spellings)


def _mirror(claims: dict[str, list[Claim]], texts: list[Words]) -> None:
    """A passage that was found from one of its two texts only is added to the other."""
    found = [(own, text, claim) for own, text in zip(claims, texts, strict=True) for claim in claims[own]]
    known = defaultdict(list)
    for own, _, (other, _, passage) in found:
        known[own, other].append(Span(passage.first, passage.stop))
    for own, text, (other, _, passage) in found:
        if not any(map(Span(passage.source_first, passage.source_stop).overlap, known[other, own])):
            claims[other].append(Claim(own, text, passage.mirrored()))


def _duplicates(documents: list[Document]) -> tuple[tuple[str, ...], ...]:
    same = defaultdict(list)
    for document in documents:
        if len(document.tokens):
            same[document.content_digest].append(document.id)
    return tuple(tuple(group) for group in same.values() if len(group) > 1)
