"""Scores every candidate, a section at a time so that the cost grows with the length, and keeps the best."""

from math import ceil
from typing import NamedTuple

import numpy as np

from aradash.style.detector.candidates import Blocks, Section, candidate_runs
from aradash.style.detector.counts import Counts
from aradash.style.detector.model import Network
from aradash.style.detector.similarity import Floats, Space
from aradash.text import Progress, no_progress

SECTION_BLOCKS = 520
_MARGIN_BLOCKS = 100
_BATCH = 2048
LOWEST_SCORE = -6.0


class Run(NamedTuple):
    """Blocks `first` up to `stop`, and the log-odds that another author wrote them."""

    first: int
    stop: int
    score: float


def best_runs(counts: Counts, space: Space, network: Network, progress: Progress = no_progress) -> list[Run]:
    """Runs that do not overlap, best first."""
    blocks = len(counts.sizes)
    sections = 1 if blocks <= SECTION_BLOCKS else ceil(blocks / (SECTION_BLOCKS - 2 * _MARGIN_BLOCKS))
    cores = np.linspace(0, blocks, sections + 1).astype(int).tolist()
    found = []
    for number in range(sections):
        start = max(0, min(cores[number] - _MARGIN_BLOCKS, blocks - SECTION_BLOCKS))
        part = counts.take(slice(start, start + SECTION_BLOCKS))
        firsts, stops = candidate_runs(part)
        middles = start + (firsts + stops) // 2
        # A section's ends are not the text's: a run that touches one has no true edge there.
        cut_off = ((firsts == 0) & (start > 0)) | ((stops == SECTION_BLOCKS) & (start + stops < blocks))
        own = (cores[number] <= middles) & (middles < cores[number + 1]) & ~cut_off
        firsts, stops = firsts[own], stops[own]
        found.append(
            (start + firsts, start + stops, score_runs(Section(part, space), firsts, stops, network))
        )
        progress((number + 1) / sections)
    return _without_overlaps(*map(np.concatenate, zip(*found, strict=True)))


def score_runs(section: Section, firsts: Blocks, stops: Blocks, network: Network) -> Floats:
    scores = np.empty(len(firsts), dtype=np.float32)
    for start in range(0, len(firsts), _BATCH):
        batch = slice(start, start + _BATCH)
        scores[batch] = network(section.describe(firsts[batch], stops[batch]))
    return scores


def _without_overlaps(firsts: Blocks, stops: Blocks, scores: Floats) -> list[Run]:
    order = np.argsort(-scores, kind="stable")[: max(1, np.count_nonzero(scores > LOWEST_SCORE))]
    taken = bytearray(stops.max(initial=0))
    runs = []
    for first, stop, score in zip(
        firsts[order].tolist(), stops[order].tolist(), scores[order].tolist(), strict=True
    ):
        if taken.find(1, first, stop) < 0:
            taken[first:stop] = b"\1" * (stop - first)
            runs.append(Run(first, stop, score))
    return runs
