"""The slow step: from a document to scored runs of blocks."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.style.detector.counts import Counts, count_blocks
from aradash.style.detector.model import shipped_model
from aradash.style.detector.prose import Prose, read_prose
from aradash.style.detector.reasons import Evidence
from aradash.style.detector.search import LOWEST_SCORE, Run, best_runs
from aradash.style.detector.set_aside import find_set_aside
from aradash.style.verdict import SetAside
from aradash.text import Document, Progress, Span, no_progress
from aradash.text.regions.memory import per_document

MINIMUM_WORDS = 250
"""Of the writer's own prose. Below it the detector finds too few insertions for its silence to mean much."""


class Reading(NamedTuple):
    set_aside: tuple[SetAside, ...]
    prose: Prose
    counts: Counts


@dataclass(frozen=True, eq=False)
class StyleAnalysis:
    spans: tuple[Span, ...]
    """The judged blocks, in order. Empty when there is too little to judge."""
    scores: NDArray[np.float64]
    """For each block, the score of the run that it belongs to."""
    set_aside: tuple[SetAside, ...]
    judged_words: int
    mostly_arabic: bool
    runs: tuple[Run, ...] = field(repr=False)
    evidence: Evidence = field(repr=False)


@per_document
def read_style(document: Document) -> Reading:
    """What the detector and the style map both start from."""
    set_aside = find_set_aside(document)
    prose = read_prose(document, [passage.span for passage in set_aside])
    return Reading(set_aside, prose, count_blocks(prose))


def analyse_style(document: Document, *, progress: Progress = no_progress) -> StyleAnalysis:
    progress(0)
    set_aside, prose, counts = read_style(document)
    blocks, runs = 0, []
    if len(prose) >= MINIMUM_WORDS:
        model = shipped_model()
        blocks = len(counts.sizes)
        runs = best_runs(counts, model.space, model.network, lambda done: progress(0.3 + 0.7 * done))
    scores = np.full(blocks, LOWEST_SCORE)
    for first, stop, score in runs:
        scores[first:stop] = score
    progress(1)
    tokens = document.tokens
    return StyleAnalysis(
        spans=tuple(prose.span(block, block + 1) for block in range(blocks)),
        scores=scores,
        set_aside=set_aside,
        judged_words=len(prose),
        mostly_arabic=bool(2 * tokens.arabic.sum() >= len(tokens)),
        runs=tuple(runs),
        evidence=Evidence(document.text, tokens, prose),
    )
