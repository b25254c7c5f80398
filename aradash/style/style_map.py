"""A self-organizing map of the detector's style features, whose clusters are the text's voices."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.style.detector.analysis import read_style
from aradash.style.detector.counts import Counts
from aradash.style.detector.model import shipped_model
from aradash.style.detector.similarity import Floats, Space, similarities
from aradash.style.lattice import TrainedMap, describe_map
from aradash.style.som import SelfOrganizingMap
from aradash.text import Document, Progress, Span, no_progress

MINIMUM_WORDS = 600
_STEP_WORDS, _MOST_STEPS, _STEPS_IN_WINDOW = 50, 320, 5
_DIRECTIONS = 4
_TINY = 1e-6


@dataclass(frozen=True, eq=False)
class StyleMap:
    windows: tuple[Span, ...]
    """Each starts a fifth of its length after the one before."""
    map: TrainedMap
    """Its clusters are the groups; group 0 holds the most windows."""
    groups: int
    """1 for a single voice, else 2."""


class Windows(NamedTuple):
    edges: NDArray[np.intp]
    """The block at which each step starts."""
    vectors: NDArray[np.float64]
    """The map's inputs: each window's place along the text's main directions of difference."""
    cut: float
    """Where the first direction falls best into two."""
    contrast: NDArray[np.float64]
    """How the two sides of the cut differ: what tells two authors from one author's two subjects."""


def train_style_map(document: Document, *, progress: Progress = no_progress) -> StyleMap | None:
    """None for a text with fewer than `MINIMUM_WORDS` of its own prose."""
    progress(0)
    _, prose, counts = read_style(document)
    if len(prose) < MINIMUM_WORDS:
        return None
    model = shipped_model()
    edges, vectors, cut, contrast = place_windows(counts, model.space)
    som = SelfOrganizingMap().fit(vectors, progress=progress)
    # Any clustering finds clusters, so the neurons are only divided when the sides pass the calibrated test.
    second = (som.weights_[:, 0] > cut) & model.calibration.has_second_voice(contrast)
    if second[som.predict(vectors)].mean() > 0.5:
        second = ~second
    trained = describe_map(som, vectors, neuron_clusters=second)
    return StyleMap(tuple(map(prose.span, edges, edges[_STEPS_IN_WINDOW:])), trained, trained.cluster_count)


def place_windows(counts: Counts, space: Space) -> Windows:
    """Kernel principal components of the windows, with the detector's mean similarity as the kernel."""
    words = int(counts.sizes.sum())
    steps, edges = counts.pooled(max(_STEP_WORDS, words / _MOST_STEPS))
    channels, levels = similarities(steps, space)
    places, reach = np.arange(len(steps.sizes)), _STEPS_IN_WINDOW // 2
    windows = (np.abs(places - places[reach:-reach, None]) <= reach) / _STEPS_IN_WINDOW
    windows -= windows.mean(axis=0)
    spreads, directions = np.linalg.eigh(windows @ channels.mean(axis=0) @ windows.T)
    spreads, directions = spreads[::-1][:_DIRECTIONS].clip(_TINY), directions[:, ::-1][:, :_DIRECTIONS]
    # An eigenvector's sign is arbitrary, and the picture should not be.
    vectors = directions * np.sqrt(spreads) * np.copysign(1, (directions**3).sum(axis=0))
    vectors = (vectors - vectors.min(axis=0)) / (np.ptp(vectors[:, 0]) + _TINY)
    cut = _best_cut(vectors[:, 0])
    sides = np.pad(vectors[:, 0] > cut, reach, "edge")
    shape = np.log([words, max(1, np.diff(sides).sum()), spreads[0] / len(vectors), spreads[0] / spreads[1]])
    contrast = np.concatenate(
        [*_channel_contrasts(channels, sides), levels, shape, [abs(sides.mean() - 0.5)]]
    )
    return Windows(edges, vectors, cut, contrast)


def _best_cut(values: NDArray[np.float64]) -> float:
    """Exact 2-means on a line."""
    ordered = np.sort(values)
    below = np.arange(1, len(ordered))
    best = ((ordered - ordered.mean()).cumsum()[:-1] ** 2 / (below * below[::-1])).argmax()
    return float(ordered[best : best + 2].mean())


def _channel_contrasts(channels: Floats, sides: NDArray[np.bool_]) -> list[NDArray[np.float64]]:
    """Similarity within a side less that across, at three distances: a subject drifts, an author switches."""
    places = np.arange(len(sides))
    apart, same = np.abs(places - places[:, None]), sides == sides[:, None]
    contrasts = []
    for nearest, furthest in ((1, 6), (7, 20), (1, len(sides))):
        pairs = (nearest <= apart) & (apart <= furthest)
        within, across = pairs & same, pairs & ~same
        contrasts.append(
            np.tensordot(channels, within / max(1, within.sum()) - across / max(1, across.sum()))
        )
    return contrasts
