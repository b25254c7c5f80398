"""Scores every candidate, a section at a time so that the cost grows with the length, and keeps the best."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from aradash.style.detector.candidates import Blocks, Range, Section, passages
from aradash.style.detector.counts import Counts
from aradash.style.detector.model import Network
from aradash.style.detector.similarity import Floats, Space
from aradash.text import Progress, no_progress

SECTION_BLOCKS = 520
_MARGIN_BLOCKS = 100
_BATCH = 1024
_SUPPORT = 0.5
_COARSER_FROM, _KEY_BASE = (12, 32), 1 << 16
_PROMISING = -3.5
LOWEST_SCORE = -5.0


class Run(NamedTuple):
    """Blocks `first` up to `stop`, and the log-odds that another author wrote them."""

    first: int
    stop: int
    score: float


def find_passages(
    counts: Counts, space: Space, network: Network, progress: Progress = no_progress
) -> list[Run]:
    """Best first, without overlaps."""
    blocks = len(counts.sizes)
    sections = 1 if blocks <= SECTION_BLOCKS else ceil(blocks / (SECTION_BLOCKS - 2 * _MARGIN_BLOCKS))
    cores = np.linspace(0, blocks, sections + 1).astype(int).tolist()
    found = []
    for number in range(sections):
        start = max(0, min(cores[number] - _MARGIN_BLOCKS, blocks - SECTION_BLOCKS))
        rows = counts.take(slice(start, start + SECTION_BLOCKS))
        firsts, stops = passages(rows)
        middles = start + (firsts + stops) // 2
        # A section's ends are not the text's: a run that touches one has no true edge there.
        cut_off = ((firsts == 0) & (start > 0)) | ((stops == SECTION_BLOCKS) & (start + stops < blocks))
        own = (cores[number] <= middles) & (middles < cores[number + 1]) & ~cut_off
        edges = start + np.arange(len(rows.sizes) + 1)
        found += likely_runs(Section(rows, space), (firsts[own], stops[own]), network, edges)
        progress((number + 1) / sections)
    return without_overlaps(found)


def support(runs: Sequence[Run]) -> float:
    """What the next-best runs add to the case against a text: several odd passages say more than one."""
    return _SUPPORT * sum(float(np.logaddexp(0, run.score)) / rank for rank, run in enumerate(runs[1:4], 1))


def score_runs(section: Section, firsts: Blocks, stops: Blocks, network: Network) -> Floats:
    scores = np.empty(len(firsts), dtype=np.float32)
    for start in range(0, len(firsts), _BATCH):
        batch = slice(start, start + _BATCH)
        scores[batch] = network(section.describe(firsts[batch], stops[batch]))
    return scores


def likely_runs(section: Section, runs: Range, network: Network, edges: Blocks) -> list[Run]:
    """The candidates worth keeping. `edges` places the section's edges among the text's blocks."""
    firsts, stops = runs
    # Long runs with nearly the same edges score alike, so one of each family is tried before its kin.
    grain = 1 << np.digitize(stops - firsts, _COARSER_FROM)
    keys = (grain * _KEY_BASE + firsts // grain) * _KEY_BASE + stops // grain
    _, tried, family = np.unique(keys, return_index=True, return_inverse=True)
    scores = np.full(len(firsts), LOWEST_SCORE, dtype=np.float32)
    scores[tried] = score_runs(section, firsts[tried], stops[tried], network)
    promising = scores[tried][family] > _PROMISING
    promising[tried] = False
    scores[promising] = score_runs(section, firsts[promising], stops[promising], network)
    kept = scores > LOWEST_SCORE
    return list(map(Run, *(edges[side[kept]].tolist() for side in runs), scores[kept].tolist()))


def without_overlaps(runs: list[Run]) -> list[Run]:
    taken = bytearray(max((run.stop for run in runs), default=0))
    kept = []
    for run in sorted(runs, key=lambda run: -run.score):
        if taken.find(1, run.first, run.stop) < 0:
            taken[run.first : run.stop] = b"\1" * (run.stop - run.first)
            kept.append(run)
    return kept
