"""The words inside a match that its partner lacks."""

import numpy as np
from numpy.typing import NDArray

from aradash.matching.result import Match
from aradash.matching.wording.shuffled import pair_up
from aradash.matching.words import groups
from aradash.text import Document, Span
from aradash.text.tokens import ngram_ids

_RUN_LENGTHS = (8, 3, 2, 1)


def differing_words(text: Document, source: Document, match: Match) -> tuple[list[Span], list[Span]]:
    """In the text and in the source; neighbouring words form one span. A word that only moved is shared."""
    here, there = text.tokens.within(match.span), source.tokens.within(match.source_span)
    a, b = text.tokens.ids[here], source.tokens.ids[there]
    left_a, left_b = np.arange(len(a)), np.arange(len(b))
    # Pairing long runs first marks the occurrence of a repeated word that was really changed.
    for length in _RUN_LENGTHS:
        grams = (ngram_ids(ids, length).astype(np.uint32) for ids in (a[left_a], b[left_b]))
        paired_a, paired_b = pair_up(*grams)
        left_a = np.delete(left_a, paired_a[:, None] + np.arange(length))
        left_b = np.delete(left_b, paired_b[:, None] + np.arange(length))
        if not (len(left_a) and len(left_b)):
            break
    return _spans(text, left_a + here.start), _spans(source, left_b + there.start)


def _spans(document: Document, places: NDArray[np.intp]) -> list[Span]:
    firsts, sizes = groups(places - np.arange(len(places)))
    starts, ends = document.tokens.starts[places[firsts]], document.tokens.ends[places[firsts + sizes - 1]]
    return list(map(Span, starts.tolist(), ends.tolist()))
