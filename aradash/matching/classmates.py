"""A class's submissions against each other."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from aradash.matching.assignment import assignment_words
from aradash.matching.index import SourceIndex
from aradash.matching.lookup import Lookup
from aradash.matching.matcher import DEFAULT_SETTINGS, MatchSettings, match_words
from aradash.matching.result import ClassComparison
from aradash.matching.seeds import Reach
from aradash.matching.words import Words, groups
from aradash.text import Document, Progress, Span, no_progress

_PAIRS_PER_PASSAGE = 3000
"""A passage lists every classmate that has it while that takes no more pairs than this: 55 texts."""
_FEWEST_PARTNERS = 10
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
    masks = assignment_words(texts)
    index = SourceIndex.of_words(
        ids, [_without(text, mask, 0) for text, mask in zip(texts, masks, strict=True)]
    )
    reach = Reach(max(_FEWEST_PARTNERS, _PAIRS_PER_PASSAGE // max(1, len(ids))), _STEM_PLACES)
    matches, assignment = {}, {}
    for number, (own, text, mask) in enumerate(zip(ids, texts, masks, strict=True)):
        progress(number / len(ids))
        matches[own] = match_words(_without(text, mask, 1), Lookup([index], {own}), settings, reach)
        assignment[own] = _spans(text, mask)
    progress(1)
    return ClassComparison(matches, assignment, _duplicates(submissions))


def _without(text: Words, mask: NDArray[np.bool_], filler: int) -> Words:
    stand_in = np.uint32(filler)
    return replace(
        text, stems=np.where(mask, stand_in, text.stems), spellings=np.where(mask, stand_in, text.spellings)
    )


def _spans(text: Words, mask: NDArray[np.bool_]) -> tuple[Span, ...]:
    firsts, sizes = groups(mask.view(np.int8))
    return tuple(
        text.span(first, first + size) for first, size in zip(firsts, sizes, strict=True) if mask[first]
    )


def _duplicates(documents: list[Document]) -> tuple[tuple[str, ...], ...]:
    same = defaultdict(list)
    for document in documents:
        if len(document.tokens):
            same[document.content_digest].append(document.id)
    return tuple(tuple(group) for group in same.values() if len(group) > 1)
