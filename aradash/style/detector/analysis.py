"""The slow step: from a document to scored runs of blocks."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.style.detector.counts import Counts, count_blocks
from aradash.style.detector.model import shipped_model
from aradash.style.detector.parts import find_parts, measure_parts
from aradash.style.detector.prose import Prose, read_prose
from aradash.style.detector.reasons import Evidence
from aradash.style.detector.search import LOWEST_SCORE, Run, find_passages, support, without_overlaps
from aradash.style.detector.set_aside import find_set_aside
from aradash.style.verdict import SetAside
from aradash.text import Document, Progress, Span, no_progress
from aradash.text.regions import Kind
from aradash.text.regions.memory import per_document

MINIMUM_WORDS = 250
"""Of the writer's own prose. The shortest texts on which the rates were measured."""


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
    """Best first."""
    support: float
    """How much the next-best passages lower the threshold."""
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
    blocks = len(counts.sizes) if len(prose) >= MINIMUM_WORDS else 0
    runs, allowance = _scored_runs(counts, progress) if blocks else ([], 0.0)
    scores = np.full(blocks, LOWEST_SCORE)
    for first, stop, score in runs:
        scores[first:stop] = score
    progress(1)
    tokens = document.tokens
    foreign = tokens.mask(each.span for each in set_aside if each.kind is Kind.FOREIGN)
    return StyleAnalysis(
        spans=tuple(prose.span(block, block + 1) for block in range(blocks)),
        scores=scores,
        set_aside=set_aside,
        judged_words=len(prose),
        mostly_arabic=bool(2 * (tokens.arabic & ~foreign).sum() >= len(tokens)),
        runs=tuple(runs),
        support=allowance,
        evidence=Evidence(document.text, tokens, prose),
    )


def _scored_runs(counts: Counts, progress: Progress) -> tuple[list[Run], float]:
    model, words = shipped_model(), int(counts.sizes.sum())
    runs = find_passages(
        counts, model.space, model.networks.passages, lambda done: progress(0.2 + 0.7 * done)
    )
    allowance = support(runs)
    parts = find_parts(counts, model.space, model.networks.parts)
    for part, measures in zip(parts, measure_parts(counts, model.space, parts), strict=True):
        # A part gains nothing from the passages' support, so that is taken off in advance.
        score = model.calibration.part_score(measures, words) - allowance
        if score > LOWEST_SCORE:
            runs.append(part._replace(score=score))
    return without_overlaps(runs), allowance
