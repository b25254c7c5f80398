"""Openings, endings and whole chapters by another author, which are too long to pass for an insertion."""

import numpy as np
from numpy.typing import NDArray

from aradash.style.detector.candidates import Section, chapter_view, ends
from aradash.style.detector.counts import Counts
from aradash.style.detector.model import Network
from aradash.style.detector.search import SECTION_BLOCKS, Run, likely_runs, without_overlaps
from aradash.style.detector.similarity import Space, cosines

_MOST_PARTS = 3
_LONGEST_TRAINED = 20_000


def find_parts(counts: Counts, space: Space, network: Network) -> list[Run]:
    """The few best, without overlaps."""
    blocks, found = len(counts.sizes), []
    pooled, edges, (firsts, stops) = chapter_view(counts)
    if blocks <= SECTION_BLOCKS:
        found += likely_runs(Section(counts, space), ends(counts), network, np.arange(blocks + 1))
        inner = (firsts > 0) & (edges[stops] < blocks)
        firsts, stops = firsts[inner], stops[inner]
    if len(firsts):
        found += likely_runs(Section(pooled, space), (firsts, stops), network, edges)
    return without_overlaps(found)[:_MOST_PARTS]


def measure_parts(counts: Counts, space: Space, parts: list[Run]) -> list[NDArray[np.float64]]:
    """For each part, its score, its size and how it agrees as a whole with the rest of the text.

    One author's new chapter also starts with a sharp edge, so the network's score alone is weak evidence.
    """
    sizes = counts.sizes.astype(np.float32)
    vectors = space.place(counts)
    rows = []
    for first, stop, score in parts:
        sides = np.zeros((2, len(sizes)), dtype=np.float32)
        sides[0, first:stop] = sizes[first:stop]
        sides[1] = sizes - sides[0]
        words = sides.sum(axis=1).clip(max=_LONGEST_TRAINED)
        agreements = [cosines(sides @ each)[0, 1] for each in vectors]
        rows.append(np.array([score, *agreements, *np.log(words), 1000 / words[0]]))
    return rows
